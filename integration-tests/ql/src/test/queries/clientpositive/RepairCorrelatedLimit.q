--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
-- Fuzzer shape: CORRELATED_LIMIT
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

-- propolis:repairs RepairCorrelatedLimit
SELECT id, (SELECT v FROM b WHERE b.k = a.k ORDER BY v LIMIT 1),
  (SELECT id FROM b WHERE b.id <= a.id ORDER BY v DESC NULLS LAST LIMIT 1 OFFSET 1) FROM a;
-- propolis:fires RepairCorrelatedLimit
SELECT id FROM a WHERE id IN (SELECT id FROM b WHERE b.k = a.k ORDER BY id DESC LIMIT 1);

-- Under EXISTS, Hive also drops the limit of a table in FROM. Right: 3; then 1, 2, 4, 5; then 3.
-- propolis:fires RepairCorrelatedLimit
SELECT id FROM a WHERE EXISTS (SELECT 1 FROM (SELECT * FROM b ORDER BY id DESC LIMIT 2) x WHERE x.k = a.k);
-- propolis:fires RepairCorrelatedLimit
SELECT id FROM a WHERE NOT EXISTS (SELECT 1 FROM (SELECT * FROM b ORDER BY id LIMIT 1 OFFSET 2) x WHERE x.k = a.k LIMIT 1);
-- propolis:fires RepairCorrelatedLimit
SELECT id FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.k = a.k AND (b.id = 9 OR EXISTS (
  SELECT 1 FROM (SELECT * FROM b z ORDER BY id DESC LIMIT 2) x WHERE x.id <= b.id)));
-- Right: no row.
-- propolis:fires RepairCorrelatedLimit
SELECT id FROM a WHERE EXISTS (SELECT 1 FROM (SELECT * FROM e LIMIT 2) x WHERE x.k = a.k AND rand() < 2);

-- The repaired plan reads a table with a primary key twice, which Hive's join-back rule confuses. Right: 2, 3.
CREATE TABLE keyed (k INT, id INT, v INT, yes BOOLEAN, PRIMARY KEY (id) DISABLE RELY);
INSERT INTO keyed VALUES (1, 1, 0, true), (1, 2, 5, true), (7, 3, 5, false), (NULL, 4, NULL, NULL);
-- propolis:fires RepairCorrelatedLimit
SELECT x.id, x.v + 2 FROM keyed x WHERE x.k IN (SELECT y.k FROM keyed y WHERE x.yes = y.yes AND y.id < x.v ORDER BY y.k LIMIT 1);
DROP TABLE keyed;

-- The repaired plan has the coalesce in a projection, which two of Hive's rules turn back and forth without end. Right: 1, 2, 3.
set hive.query.timeout.seconds=60;
-- propolis:fires RepairCorrelatedLimit
SELECT id FROM a WHERE k IN (
  SELECT b.k FROM b WHERE b.k = a.k AND (coalesce(a.v, -1) = 16 OR b.id <> 7) ORDER BY b.k LIMIT 2);

-- The select list fails on the row 99, which no outer row asks for. Right: 1 for 1 and 2, 3 for 3.
CREATE TABLE risky (id INT, k INT, v INT) STORED AS ORC;
INSERT INTO risky VALUES (1, 1, 1), (2, 1, 2), (3, 2, 3), (99, 99, 99);
set hive.optimize.ppd=false;
-- propolis:repairs RepairCorrelatedLimit
SELECT id, (SELECT if('' RLIKE concat('a{0,', 21 - r.v, '}'), r.v, NULL) FROM risky r WHERE r.k = a.k ORDER BY r.id LIMIT 1) FROM a;
