--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
-- Fuzzer shape: AGGREGATE_OF_PADDED_SIDE
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=InferNotNullFromAggregate;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- propolis:fires InferNotNullFromAggregate
SELECT sum(b.v), count(DISTINCT b.k), max(a.v + b.v) FROM a FULL JOIN b ON a.k = b.k;
-- propolis:fires InferNotNullFromAggregate
SELECT a.k, avg(b.v) FROM a LEFT JOIN b ON a.k = b.k GROUP BY a.k HAVING count(b.v) > 1;
-- propolis:fires InferNotNullFromAggregate
SELECT a.k, sum(b.v) FROM a LEFT JOIN b ON a.k = b.k GROUP BY ROLLUP (a.k) HAVING sum(b.v) > 10;
-- propolis:fires InferNotNullFromAggregate
SELECT sum(e.v), count(e.v) FROM a LEFT JOIN e ON a.id = e.id;

-- Hive computes the pattern after the join, which keeps it from the value 50. A filter would fail on that row. Right: 50.
-- propolis:declines InferNotNullFromAggregate a call that can fail
SELECT sum(if('' RLIKE concat('a{0,', 45 - y.v, '}'), y.v, NULL))
FROM b LEFT JOIN (SELECT a.v FROM a JOIN a x ON a.id = x.id) y ON b.v = y.v;
