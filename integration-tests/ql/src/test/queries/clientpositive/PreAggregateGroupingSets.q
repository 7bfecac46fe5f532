--! qt:dataset:a,e,typed
-- SORT_QUERY_RESULTS
-- Fuzzer shape: GROUPING_SETS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=PreAggregateGroupingSets;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- NULL keys in the data stay apart from those of a set, and a key may be an argument too.
-- propolis:fires PreAggregateGroupingSets
SELECT k, s, GROUPING__ID, grouping(s), count(*), count(n), sum(big), sum(k), avg(price), min(s),
  round(var_pop(id), 6), count(DISTINCT n)
FROM typed GROUP BY CUBE (k, s);
-- propolis:fires PreAggregateGroupingSets
SELECT id % 2, s, sum(price) FROM typed GROUP BY id % 2, s GROUPING SETS (id % 2, s);

-- The grand total of nothing.
-- propolis:fires PreAggregateGroupingSets
SELECT k, v, count(*), sum(id) FROM e GROUP BY ROLLUP (k, v);
-- propolis:fires PreAggregateGroupingSets
SELECT k, v, count(*), sum(id) FROM a WHERE id + v < 0 GROUP BY ROLLUP (k, v);
