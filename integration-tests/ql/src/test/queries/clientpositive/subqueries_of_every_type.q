--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

CREATE TABLE mixed AS
SELECT id, md5(CAST(id AS STRING)) h, map('x', id) m, array(id, 9) l, named_struct('f', id) s, binary(CAST(id AS STRING)) y,
  CAST('2024-01-01 00:00:00 UTC' AS TIMESTAMP WITH LOCAL TIME ZONE) z
FROM a WHERE id < 3;

-- Right: (1, {"x":1}).
SELECT id, (SELECT m FROM mixed t WHERE t.h = md5(CAST(a.id AS STRING))) FROM a WHERE id = 1;
-- Right: the values of mixed for 1 and 2, and NULL for 3.
-- propolis:fires RepairCorrelationOnNull
SELECT id, (SELECT m FROM mixed t WHERE t.h <=> md5(CAST(a.id AS STRING))),
  (SELECT s FROM mixed t WHERE t.h <=> md5(CAST(a.id AS STRING))),
  (SELECT y FROM mixed t WHERE t.h <=> md5(CAST(a.id AS STRING)))
FROM a WHERE id < 4;
-- propolis:fires RepairCorrelatedAggregate
SELECT id, (SELECT year(max(z)) FROM mixed t WHERE t.id = a.id HAVING count(*) > 0),
  (SELECT max(z) FROM mixed t WHERE t.id = a.id HAVING count(*) > 0) IS NULL,
  (SELECT max(l) FROM mixed t WHERE t.id = a.id HAVING count(*) > 0)
FROM a WHERE id < 4;

-- Outer values that cannot be grouped, and columns that are only carried. Right: 3 for 1, and 4 for 2.
-- propolis:fires RepairCorrelatedAggregate
SELECT m, l, s, y, z IS NULL,
  (SELECT count(*) + 1 FROM b WHERE t.m[chr(119 + b.k)] = b.id OR array_contains(t.l, b.id + 5) OR b.id < t.s.f)
FROM mixed t;
-- Right: (1, 2), (2, 2).
-- propolis:fires RepairCorrelatedAggregate
SELECT id, (SELECT count(*) + 1 FROM mixed u WHERE u.l = t.l AND u.y = t.y AND u.z = t.z) FROM mixed t;

-- Aggregates whose value over no rows is not NULL. Right: sizes 1, 1, 1, 0, 0.
-- propolis:fires RepairCorrelatedAggregate
SELECT id, (SELECT size(collect_set(v)) FROM b WHERE b.k = a.k), (SELECT collect_list(v) FROM b WHERE b.k = a.k),
  (SELECT collect_list(v) FROM b WHERE b.k = a.k AND b.id < CAST(a.id AS DOUBLE))
FROM a;
set hive.strict.checks.cartesian.product=true;
-- Right: 1, 1, 1, 0, 0.
-- propolis:fires RepairCorrelatedAggregate
SELECT id, (SELECT regr_count(v, id) FROM b WHERE b.k = a.k) FROM a;
set hive.strict.checks.cartesian.product=false;
-- What these give for no rows is what they give for 4 and 5 below.
SELECT approx_distinct(v) IS NULL, ds_hll_estimate(ds_hll_sketch(v)), percentile_approx(v, array(0.5)) FROM b WHERE id > 9;
-- propolis:fires RepairCorrelatedAggregate
SELECT id, (SELECT approx_distinct(v) IS NULL FROM b WHERE b.k = a.k),
  (SELECT round(ds_hll_estimate(ds_hll_sketch(v))) FROM b WHERE b.k = a.k),
  (SELECT percentile_approx(v, array(0.5)) FROM b WHERE b.k = a.k)
FROM a;
-- propolis:skips RepairCorrelatedAggregate
EXPLAIN CBO SELECT id, (SELECT percentile(v, 0.5) FROM b WHERE b.k = a.k) FROM a;

-- Right: (1.5, 1.75) for 1 and 2, (3, 3) for 3, and (NULL, -1) for the others.
-- propolis:fires RepairCorrelatedAggregate
SELECT id, (SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY id) FROM b WHERE b.k = a.k),
  (SELECT coalesce(percentile_cont(0.25) WITHIN GROUP (ORDER BY id DESC), -1) FROM b WHERE b.k = a.k)
FROM a;

-- Windows over every type. Hive runs the first in row mode by itself.
-- propolis:skips RepairWindowTies
SELECT id, first_value(z) OVER (ORDER BY CAST(id AS DOUBLE)) = z, first_value(m) OVER (ORDER BY CAST(id AS DOUBLE)),
  last_value(s) OVER (ORDER BY CAST(id AS DOUBLE)), collect_list(y) OVER (ORDER BY CAST(id AS DOUBLE))
FROM mixed;
-- propolis:fires RepairVectorizedWindow
SELECT id, max(z) OVER (PARTITION BY z ORDER BY id) = z, max(l) OVER (PARTITION BY l ORDER BY id) FROM mixed;

-- A vectorized window fails on an interval. Right: 1 for 2 and 0 for 1.
-- propolis:fires RepairRepeatedOuterRows
SELECT id, i, IF(EXISTS (SELECT 1 FROM b WHERE b.k = x.k AND b.id < x.d), 1, 0)
FROM (SELECT id, k, CAST(id AS DOUBLE) d, date_add(DATE '2024-01-01', id) - DATE '2024-01-01' i FROM a WHERE id < 3) x;
-- Constants of complex types. Right: both for 1, and NULL for 5.
-- propolis:fires RepairCorrelatedAggregate
SELECT id, (SELECT array(7, 8) FROM b WHERE b.k = a.k HAVING count(*) > 0),
  (SELECT named_struct('a b', count(*), 'z', max(CAST(b.id AS STRING)), 'n', NULL) FROM b WHERE b.k = a.k HAVING count(*) > 0)
FROM a WHERE id IN (1, 5);
-- Hive runs a window of nested values in row mode, where ties are right.
-- propolis:skips RepairWindowTies
SELECT id, first_value(w) OVER (ORDER BY CAST(id AS DOUBLE)), size(first_value(zs) OVER (ORDER BY CAST(id AS DOUBLE)))
FROM (SELECT id, array(z) zs, named_struct('i', date_add(DATE '2024-01-01', id) - DATE '2024-01-01', 'Mixed Case', y) w FROM mixed) t;
