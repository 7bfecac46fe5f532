--! qt:dataset:a,b,e,typed
-- SORT_QUERY_RESULTS
-- Fuzzer shape: SIBLING_AGGREGATES
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=FuseAggregates;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- Scalar subqueries, one of them over no rows.
-- propolis:fires FuseAggregates
SELECT id, (SELECT count(*) FROM typed WHERE k = 1), (SELECT avg(price) FROM typed WHERE s = 'x'),
  (SELECT max(s) FROM typed), (SELECT sum(n) FROM typed WHERE k = 4), (SELECT count(*) FROM typed WHERE k = 4)
FROM b;
-- propolis:fires FuseAggregates
SELECT * FROM (SELECT count(*) n FROM e WHERE k = 1) x, (SELECT sum(v) s FROM e WHERE k = 2) y;

-- Groups that one side lacks, groups whose sum is NULL, and NULL keys.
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
