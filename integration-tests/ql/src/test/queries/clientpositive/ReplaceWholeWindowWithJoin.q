--! qt:dataset:a,e,typed
-- SORT_QUERY_RESULTS
-- Fuzzer shape: WHOLE_WINDOW
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=ReplaceWholeWindowWithJoin;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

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

-- Hive saves the shuffle of an aggregate over a finer one. Right: (1, 24, 0.5) twice, (3, 80, 0), (NULL, 64, 0).
set hive.stats.fetch.column.stats=true;
-- propolis:fires ReplaceWholeWindowWithJoin
SELECT k, floor(avg(id) OVER (PARTITION BY k) * 16), stddev_pop(id) OVER (PARTITION BY k)
FROM (SELECT k, id FROM a GROUP BY k, id HAVING max(v) > 0) x;
