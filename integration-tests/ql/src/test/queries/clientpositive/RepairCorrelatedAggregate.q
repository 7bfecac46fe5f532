--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
-- Fuzzer shape: CORRELATED_AGGREGATE
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

-- propolis:repairs RepairCorrelatedAggregate
SELECT id, (SELECT coalesce(sum(v), 0) FROM b WHERE b.k = a.k),
  (SELECT count(*) + 1 FROM b WHERE b.id < a.id) FROM a;
-- propolis:fires RepairCorrelatedAggregate
SELECT id, (SELECT count(*) FROM b WHERE b.k = a.k HAVING count(*) < 2) FROM a;
-- propolis:fires RepairCorrelatedAggregate
SELECT id FROM a WHERE 0 IN (SELECT count(*) FROM b WHERE b.k = a.k);
-- propolis:fires RepairCorrelatedAggregate
SELECT id, v NOT IN (SELECT max(v) FROM b WHERE b.k = a.k) FROM a;

-- The columns have the types that stock Hive gives them: DECIMAL(12,2), (16,6), (17,2) and (11,1).
CREATE TABLE prices STORED AS ORC AS SELECT k, CAST(v / 8 AS DECIMAL(7,2)) price FROM b;
-- propolis:fires RepairCorrelatedAggregate
CREATE TABLE priced AS SELECT id,
  (SELECT coalesce(min(price), 1) FROM prices p WHERE p.k = a.k) lowest,
  (SELECT coalesce(avg(price), 0) FROM prices p WHERE p.k = a.k) mean,
  (SELECT coalesce(sum(price), 0) FROM prices p WHERE p.k = a.k) total,
  (SELECT CASE WHEN max(price) > 2 THEN 1.5 ELSE 0 END FROM prices p WHERE p.k = a.k) fee
FROM a;
DESCRIBE priced;
SELECT * FROM priced;
-- Over no rows at all, each value is 1.
-- propolis:fires RepairCorrelatedAggregate
SELECT id, (SELECT coalesce(min(CAST(v AS DECIMAL(7,2))), 1) FROM e WHERE e.k = a.k) FROM a;
