--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;

CREATE TABLE beats (sensor STRING, t BIGINT, d DECIMAL(16,1)) STORED AS ORC;
INSERT INTO beats VALUES ('millis', 1767225600001, 1767225600001.5), ('millis', 1767225600002, 1767225600002.5),
  ('millis', 1767225600003, 1767225600003.5), ('millis', NULL, NULL),
  ('seconds', 1767225600, 1767225600), ('seconds', 1767225602, 1767225602), ('seconds', 1767225601, 1767225601),
  ('once', 7, 7), ('never', NULL, NULL);

-- Right: 1.0 in each for millis and seconds, and NULL for the others.
-- propolis:repairs RepairVariance
SELECT sensor, var_samp(t), stddev_samp(t), var_samp(d), stddev_samp(CAST(t AS STRING)) FROM beats GROUP BY sensor;

-- The other names, beside an average. Right: 1.0 three times for millis and seconds, 0.0 for once.
-- propolis:fires RepairVariance
SELECT sensor, variance(t), std(t), stddev_pop(t), avg(t) FROM beats WHERE t IS NULL OR t NOT IN (1767225600002, 1767225601) GROUP BY sensor;

-- Both modes stay vectorized.
EXPLAIN VECTORIZATION ONLY SUMMARY SELECT sensor, var_samp(t), stddev(d) FROM beats GROUP BY sensor;

-- DISTINCT, subtotals and no rows. Right: 1.0 and 2, then 25.0 for the key 1, then NULL.
-- propolis:fires RepairVariance
SELECT var_samp(DISTINCT k + 1767225600000), count(DISTINCT k > 1) FROM a;
-- propolis:fires RepairVariance
SELECT k, var_pop(v + 1767225600000) FROM a GROUP BY ROLLUP (k);
-- propolis:fires RepairVariance
SELECT var_pop(v), stddev_samp(v) FROM e;

-- In a correlated subquery, under an INSERT. Right: 25.0 for 1 and 2, NULL for 3 and 4.
CREATE TABLE spread (id INT, s DOUBLE);
-- propolis:fires RepairVariance
INSERT INTO spread SELECT id, (SELECT var_pop(v + 1767225600000) FROM a WHERE a.k = b.k) FROM b;
SELECT * FROM spread;

-- Through a map join, where Hive has saved the shuffle. Right: 25.0 for 1 and 2, NULL for 3.
set hive.auto.convert.join=true;
set hive.optimize.reducededuplication.min.reducer=1;
-- propolis:fires RepairVariance, MergedDistinctColumns
SELECT b.id, g.s FROM (SELECT k, var_pop(n) s FROM (SELECT k, id, sum(v) n FROM a GROUP BY k, id) x GROUP BY k) g JOIN b ON g.k = b.k;

-- Propolis's own operator.
set propolis.rules.enabled=repair,AggregateInBuckets;
set propolis.force=true;
-- propolis:fires RepairVariance, AggregateInBuckets
SELECT sensor, var_samp(t), stddev_samp(d) FROM beats GROUP BY sensor;

set propolis.rules.enabled=repair;
set hive.vectorized.execution.enabled=false;
-- propolis:fires RepairVariance
SELECT sensor, var_samp(t), stddev_samp(d) FROM beats GROUP BY sensor;
