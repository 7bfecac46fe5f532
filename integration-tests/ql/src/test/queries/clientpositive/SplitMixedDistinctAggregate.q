--! qt:dataset:a,e,typed
-- SORT_QUERY_RESULTS
-- Fuzzer shape: MIXED_DISTINCT
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=SplitMixedDistinctAggregate;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- propolis:fires SplitMixedDistinctAggregate
SELECT k, count(DISTINCT s), count(DISTINCT n, s), sum(DISTINCT big), avg(DISTINCT price), count(DISTINCT k),
  count(*), count(n), sum(price), max(s), min(DISTINCT id), round(stddev_pop(id), 6)
FROM typed GROUP BY k;
-- propolis:fires SplitMixedDistinctAggregate
SELECT count(DISTINCT s), sum(DISTINCT n), count(*), max(f) FROM typed;

-- Over anything but a table, grouping sets take the place of the union.
-- propolis:fires SplitMixedDistinctAggregate
SELECT t.k, count(DISTINCT s), count(DISTINCT n, s), avg(DISTINCT price), count(DISTINCT t.k), count(*), sum(a.v), max(s)
FROM typed t LEFT JOIN a ON t.k = a.k GROUP BY t.k;

-- One list of arguments needs no grouping sets.
-- propolis:fires SplitMixedDistinctAggregate
SELECT s, count(DISTINCT n), sum(DISTINCT n), sum(price), count(*) FROM typed GROUP BY s ORDER BY s LIMIT 3;
-- propolis:fires SplitMixedDistinctAggregate
SELECT count(DISTINCT k), sum(DISTINCT v), count(*), sum(id) FROM e;
