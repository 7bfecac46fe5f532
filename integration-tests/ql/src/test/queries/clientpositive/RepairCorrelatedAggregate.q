--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

-- propolis:fires RepairCorrelatedAggregate
EXPLAIN CBO SELECT id, (SELECT coalesce(sum(v), 0) FROM b WHERE b.k = a.k) FROM a;
-- propolis:fires RepairCorrelatedAggregate
SELECT id, (SELECT coalesce(sum(v), 0) FROM b WHERE b.k = a.k),
  (SELECT count(*) + 1 FROM b WHERE b.id < a.id) FROM a;
-- propolis:fires RepairCorrelatedAggregate
SELECT id, (SELECT count(*) FROM b WHERE b.k = a.k HAVING count(*) < 2) FROM a;
-- propolis:fires RepairCorrelatedAggregate
SELECT id FROM a WHERE 0 IN (SELECT count(*) FROM b WHERE b.k = a.k);
-- propolis:fires RepairCorrelatedAggregate
SELECT id, v NOT IN (SELECT max(v) FROM b WHERE b.k = a.k) FROM a;

-- propolis:skips RepairCorrelatedAggregate
EXPLAIN CBO SELECT id FROM a WHERE v > (SELECT 1.2 * avg(v) FROM b WHERE b.k = a.k);
-- propolis:skips RepairCorrelatedAggregate
EXPLAIN CBO SELECT id, (SELECT count(*) FROM b WHERE b.k = a.k) FROM a;
