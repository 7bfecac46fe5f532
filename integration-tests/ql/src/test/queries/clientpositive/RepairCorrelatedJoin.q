--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

-- propolis:fires RepairCorrelatedJoin
EXPLAIN CBO SELECT id FROM a WHERE EXISTS (SELECT 1 FROM b, b c WHERE b.v = a.id * 10 AND c.k = a.id * 10);
-- propolis:fires RepairCorrelatedJoin
SELECT id FROM a WHERE EXISTS (SELECT 1 FROM b JOIN b c ON b.id = c.id WHERE b.id = a.id AND c.k = a.id);

-- propolis:skips RepairCorrelatedJoin
EXPLAIN CBO SELECT id FROM a WHERE EXISTS (SELECT 1 FROM b JOIN b c ON b.id = c.id WHERE b.k = a.k AND c.v = a.v);
