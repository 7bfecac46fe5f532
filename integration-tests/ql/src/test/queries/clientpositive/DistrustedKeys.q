--! qt:dataset:a
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

CREATE TABLE lying (k INT, v INT, PRIMARY KEY (k) DISABLE RELY) STORED AS ORC;
INSERT INTO lying VALUES (1, 10), (1, 10), (1, NULL), (3, 30);

-- Right: 1 and 3, once each.
set hive.optimize.constraints.join=false;
-- propolis:fires RepairCorrelatedJoin, DistrustedKeys
SELECT a.id FROM a WHERE EXISTS (SELECT 1 FROM lying x CROSS JOIN lying y WHERE x.k = a.id AND a.id = y.k);
-- The same under an INSERT, and then nothing of an empty table.
CREATE TABLE found (id INT);
-- propolis:fires RepairCorrelatedJoin, DistrustedKeys
INSERT INTO found SELECT a.id FROM a WHERE EXISTS (SELECT 1 FROM lying x CROSS JOIN lying y WHERE x.k = a.id AND a.id = y.k);
SELECT * FROM found;
TRUNCATE TABLE lying;
-- propolis:fires RepairCorrelatedJoin, DistrustedKeys
SELECT a.id FROM a WHERE EXISTS (SELECT 1 FROM lying x CROSS JOIN lying y WHERE x.k = a.id AND a.id = y.k);
