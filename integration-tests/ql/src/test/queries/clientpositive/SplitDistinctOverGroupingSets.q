--! qt:dataset:a,e,events,typed,large
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=SplitDistinctOverGroupingSets;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- propolis:fires SplitDistinctOverGroupingSets
EXPLAIN CBO SELECT k, count(DISTINCT v), count(*) FROM a GROUP BY ROLLUP (k);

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

-- propolis:declines SplitDistinctOverGroupingSets floating-point
EXPLAIN CBO SELECT k, count(DISTINCT f) FROM typed GROUP BY ROLLUP (k);
-- propolis:declines SplitDistinctOverGroupingSets argument of a DISTINCT call
EXPLAIN CBO SELECT k, count(DISTINCT k) FROM a GROUP BY ROLLUP (k);
-- propolis:declines SplitDistinctOverGroupingSets several arguments
EXPLAIN CBO SELECT k, count(DISTINCT id, v) FROM a GROUP BY ROLLUP (k);
-- propolis:declines SplitDistinctOverGroupingSets partial sum could overflow
EXPLAIN CBO SELECT k, count(DISTINCT n), sum(wide) FROM typed GROUP BY ROLLUP (k);

set propolis.force=false;
-- propolis:fires SplitDistinctOverGroupingSets
EXPLAIN CBO SELECT k, g, count(DISTINCT id) FROM large GROUP BY CUBE (k, g);
-- propolis:declines SplitDistinctOverGroupingSets few distinct values
EXPLAIN CBO SELECT g, count(DISTINCT v) FROM large GROUP BY ROLLUP (g);
-- propolis:declines SplitDistinctOverGroupingSets too many sets
EXPLAIN CBO SELECT count(DISTINCT id), count(DISTINCT v) FROM large GROUP BY CUBE (k, g, k + 1, v + 1);
