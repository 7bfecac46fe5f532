--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

-- propolis:fires RepairCorrelatedLimit
EXPLAIN CBO SELECT id, (SELECT v FROM b WHERE b.k = a.k ORDER BY v LIMIT 1) FROM a;
-- propolis:fires RepairCorrelatedLimit
SELECT id, (SELECT v FROM b WHERE b.k = a.k ORDER BY v LIMIT 1),
  (SELECT id FROM b WHERE b.id <= a.id ORDER BY v DESC NULLS LAST LIMIT 1 OFFSET 1) FROM a;
-- propolis:fires RepairCorrelatedLimit
SELECT id FROM a WHERE id IN (SELECT id FROM b WHERE b.k = a.k ORDER BY id DESC LIMIT 1);

-- propolis:skips RepairCorrelatedLimit
EXPLAIN CBO SELECT id FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.k = a.k LIMIT 1);
