--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
-- Fuzzer shape: CORRELATED_JOIN
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

-- propolis:repairs RepairCorrelatedJoin
SELECT id FROM a WHERE EXISTS (SELECT 1 FROM b JOIN b c ON b.id = c.id WHERE b.id = a.id AND c.k = a.id);

-- The left side of IN is compared inside too. Right: 1, 2, 3, in each of the four.
-- propolis:fires RepairCorrelatedJoin
SELECT id FROM a WHERE k IN (SELECT b.k FROM b WHERE b.v > a.k);
-- propolis:fires RepairCorrelatedJoin
SELECT id FROM a WHERE k IN (SELECT b.k FROM b WHERE b.id >= a.k AND rand() < 2);
-- propolis:fires RepairCorrelatedJoin
SELECT id FROM a WHERE k IN (SELECT b.k FROM b WHERE b.v <> a.k);
-- propolis:fires RepairCorrelatedJoin
SELECT id FROM a WHERE k + 1 IN (SELECT b.id FROM b WHERE b.id > a.k AND b.k IS NOT NULL);
-- An equal column may stand for the outer value. Right: 1, 2.
-- propolis:skips RepairCorrelatedJoin
SELECT id FROM a WHERE k IN (SELECT b.k FROM b WHERE b.id = a.k);
-- Another outer column is compared. Right: 1, 2, 3.
-- propolis:skips RepairCorrelatedJoin
SELECT id FROM a WHERE k IN (SELECT b.k FROM b WHERE b.v > a.id);

-- The outer rows are needed twice, and hold one correlated subquery in another. Right: 3.
-- propolis:fires RepairCorrelatedJoin
SELECT id FROM (SELECT * FROM a WHERE NOT EXISTS (
  SELECT 1 FROM b WHERE a.k = b.k AND b.id IN (SELECT z.id FROM b z WHERE b.v <=> 10 AND z.k IS NOT NULL))) x
WHERE k IN (SELECT k FROM b WHERE x.k >= x.k);
