--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

-- propolis:fires RepairNestedSubquery
EXPLAIN CBO SELECT id FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.k = a.k AND b.v IN (SELECT v FROM a z));
-- propolis:fires RepairNestedSubquery
SELECT id, (SELECT count(*) FROM b WHERE b.k = a.k AND EXISTS (SELECT 1 FROM a z)) FROM a;
-- propolis:fires RepairNestedSubquery
SELECT id FROM a WHERE NOT EXISTS (SELECT 1 FROM b LEFT SEMI JOIN a z ON z.v = b.v WHERE b.k = a.k);

-- propolis:skips RepairNestedSubquery
EXPLAIN CBO SELECT id FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.k = a.k AND EXISTS (SELECT 1 FROM a z WHERE z.v = b.v));
