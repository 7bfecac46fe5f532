--! qt:dataset:a,e,typed,large
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=SplitMixedDistinctAggregate;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- propolis:fires SplitMixedDistinctAggregate
EXPLAIN CBO SELECT k, count(DISTINCT id), sum(DISTINCT v), count(*) FROM a GROUP BY k;

-- propolis:fires SplitMixedDistinctAggregate
SELECT k, count(DISTINCT s), count(DISTINCT n, s), sum(DISTINCT big), avg(DISTINCT price), count(DISTINCT k),
  count(*), count(n), sum(price), max(s), min(DISTINCT id), round(stddev_pop(id), 6)
FROM typed GROUP BY k;
-- propolis:fires SplitMixedDistinctAggregate
SELECT count(DISTINCT s), sum(DISTINCT n), count(*), max(f) FROM typed;

-- Over anything but a table, grouping sets take the place of the union.
-- propolis:fires SplitMixedDistinctAggregate
EXPLAIN CBO SELECT a.k, count(DISTINCT a.id), sum(DISTINCT e.v), count(*) FROM a LEFT JOIN e ON a.k = e.k GROUP BY a.k;
-- propolis:fires SplitMixedDistinctAggregate
SELECT t.k, count(DISTINCT s), count(DISTINCT n, s), avg(DISTINCT price), count(DISTINCT t.k), count(*), sum(a.v), max(s)
FROM typed t LEFT JOIN a ON t.k = a.k GROUP BY t.k;

-- One list of arguments needs no grouping sets.
-- propolis:fires SplitMixedDistinctAggregate
EXPLAIN CBO SELECT k, count(DISTINCT v), sum(id) FROM a GROUP BY k;
-- propolis:fires SplitMixedDistinctAggregate
SELECT s, count(DISTINCT n), sum(DISTINCT n), sum(price), count(*) FROM typed GROUP BY s ORDER BY s LIMIT 3;
-- propolis:fires SplitMixedDistinctAggregate
SELECT count(DISTINCT k), sum(DISTINCT v), count(*), sum(id) FROM e;

-- rand() is still evaluated once a row.
-- propolis:fires SplitMixedDistinctAggregate
EXPLAIN CBO SELECT count(DISTINCT k), count(DISTINCT v), sum(rand()) FROM a;
-- propolis:skips SplitMixedDistinctAggregate
EXPLAIN CBO SELECT count(DISTINCT k), count(DISTINCT v) FROM a;
-- propolis:declines SplitMixedDistinctAggregate collect_list cannot be computed in two stages
EXPLAIN CBO SELECT count(DISTINCT k), collect_list(v) FROM a;
-- propolis:declines SplitMixedDistinctAggregate partial sum could overflow
EXPLAIN CBO SELECT count(DISTINCT k), sum(wide) FROM typed;
-- propolis:declines SplitMixedDistinctAggregate floating-point
EXPLAIN CBO SELECT count(DISTINCT f), count(*) FROM typed;
-- propolis:declines SplitMixedDistinctAggregate floating-point result is compared
EXPLAIN CBO SELECT count(DISTINCT k) FROM typed HAVING min(f) > 0;

set hive.map.aggr=false;
-- propolis:declines SplitMixedDistinctAggregate hive.map.aggr is off
EXPLAIN CBO SELECT count(DISTINCT k), sum(DISTINCT v) FROM a;
set hive.map.aggr=true;

set propolis.force=false;
-- propolis:fires SplitMixedDistinctAggregate
EXPLAIN CBO SELECT g, count(DISTINCT id), count(DISTINCT k), sum(v) FROM large GROUP BY g;
-- propolis:declines SplitMixedDistinctAggregate would not save enough
EXPLAIN CBO SELECT id, count(DISTINCT k), sum(v) FROM large GROUP BY id;
set hive.stats.fetch.column.stats=false;
-- propolis:declines SplitMixedDistinctAggregate statistics are missing or guessed
EXPLAIN CBO SELECT g, count(DISTINCT id), count(DISTINCT k), sum(v) FROM large GROUP BY g;
