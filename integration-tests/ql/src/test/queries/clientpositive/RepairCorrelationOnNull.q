--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
-- Fuzzer shape: CORRELATED_SUBQUERY
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

-- propolis:repairs RepairCorrelationOnNull
SELECT id FROM a WHERE NOT EXISTS (SELECT 1 FROM b WHERE b.k = a.k OR b.v = a.v);
-- propolis:fires RepairCorrelationOnNull
SELECT id FROM a WHERE id IN (SELECT id FROM b WHERE b.k = a.k OR a.k IS NULL);
-- propolis:fires RepairCorrelationOnNull
SELECT id, v NOT IN (SELECT v FROM b WHERE b.k = a.k OR b.id = a.id),
  v > ANY (SELECT v - 1 FROM b WHERE b.k = a.k OR b.id = a.id) FROM a;
-- propolis:fires RepairCorrelationOnNull
SELECT id, (SELECT count(*) FROM b WHERE b.k <=> a.k),
  (SELECT id FROM b WHERE b.id > 2 AND (b.k = a.k OR b.v = a.v)) FROM a;
-- In a join of the subquery, and inside a subquery that Hive decorrelates.
-- propolis:fires RepairCorrelationOnNull
SELECT id FROM a WHERE EXISTS (SELECT 1 FROM b JOIN b c ON b.id = c.id AND (c.k = a.k OR b.v = a.v));
-- propolis:fires RepairCorrelationOnNull
SELECT id FROM a WHERE EXISTS (
  SELECT 1 FROM b WHERE b.id = a.id AND EXISTS (SELECT 1 FROM a z WHERE z.k = b.k OR z.v = b.v));
-- A further subquery keeps Hive from joining on the null-safe comparison.
-- propolis:fires RepairCorrelationOnNull
SELECT id FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.k <=> a.k AND b.id NOT IN (SELECT v FROM a z WHERE v > 0));
-- Several conjuncts that read the outer row alone.
-- propolis:fires RepairCorrelationOnNull
SELECT id FROM a WHERE EXISTS (SELECT 1 FROM b WHERE (a.k > 1 OR a.k IS NULL) AND a.id < 5);

-- The value is never NULL, but the column that Hive joins on is. Right: 1, 2, 3, in each of the three.
-- propolis:fires RepairCorrelationOnNull
SELECT id FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.k = a.k AND (a.v IS NULL OR b.id < 3));
-- propolis:fires RepairCorrelationOnNull
SELECT id FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.k = a.k AND (a.v <=> CAST('2' AS INT) OR b.id < 9));
-- propolis:fires RepairCorrelationOnNull
SELECT id FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.k = a.k AND (coalesce(a.v, 0) = 2 OR b.id < 9));
-- A null-safe comparison of a computed value. Right: 2, 5.
-- propolis:fires RepairCorrelationOnNull
SELECT id FROM a WHERE NOT EXISTS (SELECT 1 FROM b WHERE a.v * CAST(1 AS DECIMAL(10,0)) <=> b.v);

-- An array that holds a NULL. Right: 2, 3.
-- propolis:fires RepairCorrelationOnNull
SELECT id FROM a WHERE EXISTS (SELECT 1 FROM b WHERE array_contains(CASE WHEN a.id > 1 THEN array(a.k, a.v) END, b.k));

-- No NULL can have rows, or Hive joins on the null-safe comparison itself.
-- propolis:skips RepairCorrelationOnNull
SELECT id FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.k <=> a.k);

-- Hive cannot count the distinct rows of EXCEPT ALL, and would throw when it orders the joins. Right: 3, 4.
-- propolis:fires RepairCorrelationOnNull
SELECT x.id FROM (SELECT id, k FROM a EXCEPT ALL SELECT 1, k FROM b) x JOIN b ON x.id = b.id JOIN a ON a.id = b.id
WHERE NOT EXISTS (SELECT 1 FROM b z WHERE z.k <=> x.k AND z.id < x.id);

-- Outer rows that depend on rand() are read twice, as Hive's own decorrelator reads them.
SELECT id FROM (SELECT * FROM a WHERE rand() < 2) x WHERE EXISTS (SELECT 1 FROM b WHERE b.k = x.k OR b.v = x.v);

-- A null-safe comparison with an expression. Right: 3, 4, 5.
-- propolis:fires RepairCorrelationOnNull
SELECT id FROM a WHERE EXISTS (SELECT 1 FROM b WHERE a.k <=> b.k + 1);

-- The copy of the outer rows is proven to have an empty part. Right: 4.
-- propolis:fires RepairCorrelationOnNull
SELECT id FROM (SELECT * FROM a WHERE NOT EXISTS (SELECT 1 FROM b WHERE a.v = b.v AND a.v > b.v)) x
WHERE id = 4 AND NOT EXISTS (SELECT 1 FROM b WHERE x.id = b.id AND (CASE WHEN x.k IS NULL THEN x.v END < 1) IS NOT FALSE);

-- Hive's field trimmer would drop outer values that the primary key determines. Right: 1, 5.
CREATE TABLE keyed (k INT, j INT, id INT, PRIMARY KEY (id) DISABLE RELY);
INSERT INTO keyed VALUES (1, NULL, 1), (5, NULL, 2), (5, 7, 3);
-- propolis:fires RepairCorrelationOnNull
SELECT k FROM keyed t WHERE NOT EXISTS (SELECT 1 FROM b WHERE b.id = t.id AND NOT (t.j IS NOT NULL) AND b.k <> t.k);
