--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
-- Fuzzer shape: NESTED_SUBQUERY
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

-- propolis:repairs RepairNestedSubquery
SELECT id, (SELECT count(*) FROM b WHERE b.k = a.k AND EXISTS (SELECT 1 FROM a z)) FROM a;
-- propolis:fires RepairNestedSubquery
SELECT id FROM a WHERE NOT EXISTS (SELECT 1 FROM b LEFT SEMI JOIN a z ON z.v = b.v WHERE b.k = a.k);

-- The repair of the inner subquery puts a global aggregate inside the IN. Right: 1, 2, 3, 4, 5.
-- propolis:fires RepairRepeatedOuterRows, RepairNestedSubquery
SELECT id FROM a WHERE v NOT IN (
  SELECT t.c FROM (SELECT k + 0 AS c FROM b WHERE NOT EXISTS (SELECT 1 FROM a z WHERE z.k < b.k) OR b.v = 30) t WHERE a.id = t.c);
-- The query has one of its own there. Right: 1.
-- propolis:fires RepairNestedSubquery
SELECT id FROM a WHERE v IN (SELECT b.v FROM b CROSS JOIN (SELECT min(k) m FROM b) g WHERE b.k = g.m AND b.id = a.id);
