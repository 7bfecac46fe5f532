--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

-- The rows of a, with a column that differs each time they are read.
CREATE VIEW drawn AS SELECT id, k, v, rand() r, uuid() u FROM a;

-- Right: 1 for every row that has a key in b, which 4 and 5 have not.
-- propolis:fires RepairRepeatedOuterRows
SELECT id, CASE WHEN EXISTS (SELECT 1 FROM b WHERE b.k = x.k AND -b.id < x.r) THEN 1 ELSE 0 END FROM drawn x;
-- The same by each key's extremum.
-- propolis:fires RepairRepeatedOuterRows
SELECT id, CASE WHEN EXISTS (SELECT 1 FROM b WHERE b.k = x.k AND CAST(b.id AS STRING) <> x.u) THEN 1 ELSE 0 END FROM drawn x;
-- propolis:fires RepairRepeatedOuterRows
EXPLAIN CBO SELECT id, CASE WHEN EXISTS (SELECT 1 FROM b WHERE b.k = x.k AND -b.id < x.r) THEN 1 ELSE 0 END FROM drawn x;

-- Right: 1, 2, 3, 4.
-- propolis:fires RepairCorrelationOnNull
SELECT id FROM drawn x WHERE EXISTS (SELECT 1 FROM b WHERE (b.k = x.k OR b.v = x.v) AND x.r < b.id);
-- Right: (1, NULL), (2, NULL), (3, NULL), (4, true), (5, false).
-- propolis:fires RepairCorrelationOnNull
SELECT id, v IN (SELECT b.v FROM b WHERE (b.id = 2 AND b.k = x.k OR b.id = x.id AND b.id > 2) AND x.r < b.id) FROM drawn x;
-- Right: (1, 11), (2, 11), (3, 31), (4, 0), (5, 0).
-- propolis:fires RepairCorrelatedAggregate
SELECT id, (SELECT coalesce(sum(v), 0) + count(DISTINCT k) FROM b WHERE b.k = x.k AND x.r < b.id) FROM drawn x;
-- Right: (1, NULL), (2, NULL), (3, 3), (4, 3), (5, 3).
-- propolis:fires RepairCorrelatedLimit
SELECT id, (SELECT id FROM b WHERE b.id <= x.id AND b.v > x.r ORDER BY v LIMIT 1, 1) FROM drawn x;
-- Right: (1, NULL), and 2 for the others.
-- propolis:fires RepairCorrelatedLimit
SELECT id, (SELECT count(*) n FROM b WHERE b.id <= x.id AND b.id > x.r GROUP BY k HAVING count(*) > 1 ORDER BY n LIMIT 1)
FROM drawn x;

-- Equal outer rows stay apart. Right: (NULL, 1), (1, 3) twice, (2, 2), (3, 1).
-- propolis:fires RepairCorrelatedAggregate
SELECT k, (SELECT count(*) + 1 FROM b WHERE b.k = x.k AND b.id >= x.k) FROM (SELECT k FROM a LIMIT 9) x;

-- A function of the outer row is not computed for a row without a partner, here 5. Right: 1, 2, 3.
-- propolis:fires RepairCorrelationOnNull
SELECT id FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.k = a.k AND (b.v > 0 OR assert_true(a.id < 5) IS NULL));

set hive.strict.checks.cartesian.product=true;
-- Right: 1, 2, 3.
-- propolis:fires RepairCorrelatedJoin
SELECT id FROM a WHERE k IN (SELECT k FROM b WHERE b.v > a.k);
-- Right: 1, 2.
-- propolis:fires RepairCorrelatedJoin
SELECT id FROM a WHERE k IN (SELECT k FROM b WHERE b.v > a.k AND b.id <= a.id AND b.id < 3);
set hive.strict.checks.cartesian.product=false;

-- The left side of IN is drawn once: it is 10 or NULL, so the answer is never false. Right: 5.
-- propolis:fires RepairRepeatedOuterRows
SELECT count(*) FROM (
  SELECT IF(rand() < 0.5, 10, NULL) IN (SELECT b.v FROM b WHERE b.id = 1 AND b.k <= a.id) found FROM a) t
WHERE found IS NOT FALSE;
-- Two repairs that each check for a single row. Right: (1, 10, 1), (2, 10, NULL), (3, 30, NULL).
-- propolis:fires RepairCorrelatedLimit, RepairCorrelationOnNull
SELECT id, (SELECT v FROM b WHERE b.k = a.k ORDER BY id LIMIT 1), (SELECT id FROM b WHERE b.id = 1 AND (b.v = a.v OR b.k > a.k))
FROM a WHERE id < 4;
-- All rows tie on a key that is drawn. Right: 5.
-- propolis:fires RepairWindowTies
SELECT min(n) FROM (SELECT count(*) OVER (ORDER BY CAST(floor(rand()) AS DOUBLE)) n FROM a) w;

-- A select list is not computed for a key that no outer row has, here 2. Right: (1, 2), (2, 2).
-- propolis:fires RepairCorrelatedAggregate
SELECT id, (SELECT coalesce(sum(IF(assert_true(b.k = 1) IS NULL, 1, 0)), 0) FROM b WHERE b.k = abs(a.k)) FROM a WHERE id < 3;
-- Beside a subquery that is left to Hive, and with map joins. Right: (1, 1), (2, 1), (3, 1).
set hive.auto.convert.join=true;
-- propolis:fires RepairRepeatedOuterRows
SELECT id, IF(EXISTS (SELECT 1 FROM b WHERE b.k = x.k AND b.id > x.r), 1, 0) FROM drawn x
WHERE EXISTS (SELECT 1 FROM b WHERE b.k = x.k);
