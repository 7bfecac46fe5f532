--! qt:dataset:a,e,typed,large
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=PreAggregateGroupingSets;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- propolis:fires PreAggregateGroupingSets
EXPLAIN CBO SELECT k, v, count(*), sum(id) FROM a GROUP BY ROLLUP (k, v);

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

-- rand() is still evaluated once a row.
-- propolis:fires PreAggregateGroupingSets
EXPLAIN CBO SELECT k, v, sum(rand()) FROM a GROUP BY ROLLUP (k, v);
-- propolis:skips PreAggregateGroupingSets
EXPLAIN CBO SELECT k, v, sum(n) FROM (SELECT k, v, count(*) n FROM a GROUP BY k, v) t GROUP BY CUBE (k, v);
-- propolis:declines PreAggregateGroupingSets collect_list cannot be computed in two stages
EXPLAIN CBO SELECT k, collect_list(v) FROM a GROUP BY ROLLUP (k);
-- propolis:declines PreAggregateGroupingSets partial sum could overflow
EXPLAIN CBO SELECT k, sum(wide) FROM typed GROUP BY ROLLUP (k);
-- propolis:declines PreAggregateGroupingSets floating-point
EXPLAIN CBO SELECT f, count(*) FROM typed GROUP BY ROLLUP (f);

set propolis.force=false;
-- propolis:fires PreAggregateGroupingSets
EXPLAIN CBO SELECT k, g, sum(v) FROM large GROUP BY CUBE (k, g);
-- propolis:declines PreAggregateGroupingSets would not save enough
EXPLAIN CBO SELECT id, g, sum(v) FROM large GROUP BY CUBE (id, g);
-- propolis:declines PreAggregateGroupingSets Hive groups first by itself
EXPLAIN CBO SELECT count(*) FROM large GROUP BY CUBE (k, g, v, k + 1, v + 1);
set hive.stats.fetch.column.stats=false;
-- propolis:declines PreAggregateGroupingSets statistics are missing or guessed
EXPLAIN CBO SELECT k, g, sum(v) FROM large GROUP BY CUBE (k, g);
