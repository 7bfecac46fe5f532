--! qt:dataset:a,b,e,typed,large
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=FuseAggregates;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- propolis:fires FuseAggregates
EXPLAIN CBO SELECT * FROM (SELECT count(*) n FROM a WHERE k = 1) x, (SELECT sum(v) s FROM a WHERE id > 2) y,
  (SELECT max(v) m FROM a WHERE id > 2) z;

-- Scalar subqueries, one of them over no rows.
-- propolis:fires FuseAggregates
SELECT id, (SELECT count(*) FROM typed WHERE k = 1), (SELECT avg(price) FROM typed WHERE s = 'x'),
  (SELECT max(s) FROM typed), (SELECT sum(n) FROM typed WHERE k = 4), (SELECT count(*) FROM typed WHERE k = 4)
FROM b;
-- propolis:fires FuseAggregates
SELECT * FROM (SELECT count(*) n FROM e WHERE k = 1) x, (SELECT sum(v) s FROM e WHERE k = 2) y;

-- Groups that one side lacks, groups whose sum is NULL, and NULL keys.
-- propolis:fires FuseAggregates
EXPLAIN CBO SELECT * FROM (SELECT k, sum(v) s FROM a WHERE id < 4 GROUP BY k) x
JOIN (SELECT k, max(v) m FROM a WHERE id > 1 GROUP BY k) y ON x.k = y.k;
-- propolis:fires FuseAggregates
SELECT * FROM (SELECT k, sum(n) s FROM typed WHERE id < 7 GROUP BY k) x
JOIN (SELECT k, count(DISTINCT s) c, count(*) n FROM typed WHERE id > 3 GROUP BY k) y ON x.k <=> y.k;
-- propolis:fires FuseAggregates
SELECT * FROM (SELECT k, sum(price) s FROM typed WHERE id <> 5 GROUP BY k) x
LEFT JOIN (SELECT k, count(*) n, 1 one FROM typed WHERE s = 'x' OR k = 2 GROUP BY k HAVING min(id) < 4) y ON x.k = y.k;

-- The inputs listed are the two partitions that either side reads.
CREATE TABLE parted (v INT) PARTITIONED BY (p INT) STORED AS ORC;
ALTER TABLE parted ADD PARTITION (p = 1) PARTITION (p = 2) PARTITION (p = 3);
-- propolis:fires FuseAggregates
SELECT * FROM (SELECT count(*) n FROM parted WHERE p = 1 AND v > 0) x, (SELECT sum(v) s FROM parted WHERE p = 2 AND v < 0) y;

set hive.auto.convert.join=true;
-- The filters differ below joins and below UNION.
-- propolis:fires FuseAggregates
SELECT * FROM
  (SELECT sum(a.v) s, count(c.id) n FROM a JOIN b ON a.k = b.k LEFT JOIN b c ON a.v = c.v WHERE b.id = 1) x,
  (SELECT count(*) n FROM a JOIN b ON a.k = b.k LEFT JOIN b c ON a.v = c.v WHERE a.id > 1) y;
-- propolis:fires FuseAggregates
WITH u AS (SELECT id % 2 odd, k, v FROM a UNION SELECT id % 2, k, v FROM b),
  g AS (SELECT odd, k, count(*) n, sum(v) s FROM u GROUP BY odd, k)
SELECT * FROM g x JOIN g y ON x.k = y.k WHERE x.odd = 0 AND y.odd = 1;

-- propolis:skips FuseAggregates
EXPLAIN CBO SELECT * FROM (SELECT count(*) n FROM a WHERE k = 1) x, (SELECT count(*) n FROM b WHERE k = 2) y;
-- propolis:skips FuseAggregates
EXPLAIN CBO SELECT * FROM (SELECT collect_list(v) l FROM a WHERE k = 1) x, (SELECT count(*) n FROM a WHERE k = 2) y;
-- A partner for one filter would spare a row the padding that it has under the other.
-- propolis:skips FuseAggregates
EXPLAIN CBO SELECT * FROM (SELECT count(*) n FROM a LEFT JOIN b ON a.k = b.k AND b.id = 1) x,
  (SELECT count(*) n FROM a LEFT JOIN b ON a.k = b.k AND b.id = 2) y;
-- Columns read through a view are authorized on the view.
CREATE VIEW of_a AS SELECT * FROM a;
-- propolis:skips FuseAggregates
EXPLAIN CBO SELECT * FROM (SELECT count(*) n FROM a WHERE k = 1) x, (SELECT sum(v) s FROM of_a WHERE k = 2) y;
-- propolis:declines FuseAggregates does not equate all grouping keys
EXPLAIN CBO SELECT * FROM (SELECT k, v, count(*) n FROM a WHERE id < 3 GROUP BY k, v) x
JOIN (SELECT k, v, count(*) n FROM a WHERE id > 1 GROUP BY k, v) y ON x.k = y.k;
-- propolis:declines FuseAggregates not deterministic
EXPLAIN CBO SELECT * FROM (SELECT count(*) n FROM a WHERE rand() < 0.5) x, (SELECT sum(v) s FROM a WHERE rand() < 0.5) y;
-- propolis:declines FuseAggregates could fail
EXPLAIN CBO SELECT * FROM (SELECT count(assert_true(id < 3)) n FROM a WHERE k = 1) x, (SELECT sum(v) s FROM a) y;

set propolis.force=false;
-- propolis:fires FuseAggregates
EXPLAIN CBO SELECT * FROM (SELECT sum(k) n FROM large WHERE v < 50) x, (SELECT sum(k) s FROM large WHERE v > 90) y;
-- The two read different columns, so one scan would read no less.
-- propolis:declines FuseAggregates would not save enough
EXPLAIN CBO SELECT * FROM (SELECT count(*) n FROM large WHERE v < 50) x, (SELECT sum(k) s FROM large WHERE g = 1) y;
-- Neither join is selective once the filters are on different sides.
-- propolis:declines FuseAggregates would not save enough
EXPLAIN CBO SELECT * FROM
  (SELECT count(*) n FROM large l JOIN large m ON l.id = m.id WHERE l.k = 1) x,
  (SELECT count(*) n FROM large l JOIN large m ON l.id = m.id WHERE m.k = 1) y;
set hive.stats.fetch.column.stats=false;
-- propolis:declines FuseAggregates statistics are missing or guessed
EXPLAIN CBO SELECT * FROM (SELECT k, count(*) n FROM large WHERE v < 50 GROUP BY k) x
JOIN (SELECT k, sum(v) s FROM large WHERE g = 1 GROUP BY k) y ON x.k = y.k;
set hive.stats.fetch.column.stats=true;
-- propolis:declines FuseAggregates few of the many groups
EXPLAIN CBO SELECT * FROM (SELECT id, count(*) n FROM large WHERE v = 1 GROUP BY id) x
JOIN (SELECT id, count(*) n FROM large WHERE v = 2 GROUP BY id) y ON x.id = y.id;
