--! qt:dataset:a,e,typed,large
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=ReplaceWholeWindowWithJoin;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- propolis:fires ReplaceWholeWindowWithJoin
EXPLAIN CBO SELECT id, sum(v) OVER (PARTITION BY k) FROM a;

-- NULL keys form a partition, and repeated rows stay.
-- propolis:fires ReplaceWholeWindowWithJoin
SELECT id, count(*) OVER w, count(n) OVER w, sum(big) OVER w, avg(price) OVER w, min(s) OVER w,
  round(stddev_pop(id) OVER w, 6), count(DISTINCT s) OVER w
FROM typed WINDOW w AS (PARTITION BY k);
-- propolis:fires ReplaceWholeWindowWithJoin
SELECT id, sum(v) OVER (PARTITION BY k), count(*) OVER () FROM e;
set hive.auto.convert.join=true;
-- propolis:fires ReplaceWholeWindowWithJoin
SELECT id, max(price) OVER (PARTITION BY s, id % 2), count(*) OVER (),
  sum(n) OVER (PARTITION BY k ORDER BY id ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
FROM typed;

-- propolis:declines ReplaceWholeWindowWithJoin not the whole partition
EXPLAIN CBO SELECT sum(v) OVER (PARTITION BY k ORDER BY id) FROM a;
-- propolis:declines ReplaceWholeWindowWithJoin another window function
EXPLAIN CBO SELECT sum(v) OVER (PARTITION BY k), rank() OVER (PARTITION BY k ORDER BY id) FROM a;
-- propolis:declines ReplaceWholeWindowWithJoin floating-point
EXPLAIN CBO SELECT count(*) OVER (PARTITION BY f) FROM typed;
-- propolis:declines ReplaceWholeWindowWithJoin not deterministic
EXPLAIN CBO SELECT sum(rand()) OVER (PARTITION BY k) FROM a;
-- propolis:declines ReplaceWholeWindowWithJoin other rows a second time
EXPLAIN CBO SELECT sum(v) OVER (PARTITION BY k) FROM (SELECT * FROM a LIMIT 3) s;

set propolis.force=false;
-- propolis:fires ReplaceWholeWindowWithJoin
EXPLAIN CBO SELECT id, sum(v) OVER (PARTITION BY k) FROM large;
-- propolis:declines ReplaceWholeWindowWithJoin would not save enough
EXPLAIN CBO SELECT k, sum(v) OVER (PARTITION BY id) FROM large;
set hive.stats.fetch.column.stats=false;
-- propolis:declines ReplaceWholeWindowWithJoin statistics are missing or guessed
EXPLAIN CBO SELECT id, sum(v) OVER (PARTITION BY k) FROM large;

-- Hive saves the shuffle of an aggregate over a finer one. Right: (1, 24, 0.5) twice, (3, 80, 0), (NULL, 64, 0).
set propolis.force=true;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join=true;
-- propolis:fires ReplaceWholeWindowWithJoin
SELECT k, floor(avg(id) OVER (PARTITION BY k) * 16), stddev_pop(id) OVER (PARTITION BY k)
FROM (SELECT k, id FROM a GROUP BY k, id HAVING max(v) > 0) x;
