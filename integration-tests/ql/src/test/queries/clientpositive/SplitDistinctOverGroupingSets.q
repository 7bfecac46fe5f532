--! qt:dataset:a,e,events,typed
-- SORT_QUERY_RESULTS
-- Fuzzer shape: DISTINCT_SUBTOTALS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=SplitDistinctOverGroupingSets;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- NULL keys in the data stay apart from those of a subtotal.
-- propolis:fires SplitDistinctOverGroupingSets
SELECT kind, dt, GROUPING__ID, grouping(kind), count(*), count(DISTINCT u), sum(n), max(u)
FROM events GROUP BY CUBE (kind, dt);
-- propolis:fires SplitDistinctOverGroupingSets
SELECT k, s, count(DISTINCT n), sum(DISTINCT price), count(DISTINCT if(id > 2, n, NULL)), sum(k)
FROM typed GROUP BY k, s GROUPING SETS (k, s);

-- The grand total of no rows.
-- propolis:fires SplitDistinctOverGroupingSets
SELECT k, GROUPING__ID, count(DISTINCT v), count(*), sum(id) FROM e GROUP BY ROLLUP (k);
-- propolis:fires SplitDistinctOverGroupingSets
SELECT k, GROUPING__ID, count(DISTINCT v), count(*) FROM a WHERE id + v < 0 GROUP BY ROLLUP (k);
