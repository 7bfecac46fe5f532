--! qt:dataset:a,b,e,typed
-- SORT_QUERY_RESULTS
-- Fuzzer shape: AGGREGATE_OVER_JOIN
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=ComputeAfterJoin;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

set hive.auto.convert.join=true;

-- Repeated and NULL keys, values that overflow, expressions on both sides, and two joins.
-- propolis:fires ComputeAfterJoin
SELECT t.id, t.price * t.n, t.big + t.n, coalesce(b.v, -1), t.tags['id'] FROM typed t JOIN b ON t.k = b.k;
-- propolis:fires ComputeAfterJoin
SELECT sum(t.price / t.id), a.k FROM typed t JOIN b ON t.k = b.k JOIN a ON t.id = a.id GROUP BY a.k;
-- propolis:fires ComputeAfterJoin
SELECT x, b.id FROM (SELECT k, md5(s) x FROM typed) t LEFT JOIN b ON t.k = b.k;
-- propolis:fires ComputeAfterJoin
SELECT x FROM (SELECT k, md5(s) x FROM typed) t WHERE k IN (SELECT k FROM b);
-- propolis:fires ComputeAfterJoin
SELECT x FROM (SELECT k, md5(s) x FROM typed) t JOIN e ON t.k = e.k;
