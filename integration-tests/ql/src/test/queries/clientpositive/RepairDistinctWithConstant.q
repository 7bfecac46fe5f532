-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;

CREATE TABLE visits (who INT) PARTITIONED BY (dt STRING) STORED AS ORC;
INSERT INTO visits VALUES (1, 'd1'), (1, 'd1'), (1, 'd1'), (1, 'd1'), (2, 'd1'), (3, 'd1'), (4, 'd1'), (NULL, 'd1'), (5, 'd2'), (NULL, 'd3');

-- Right: 4.
-- propolis:repairs RepairDistinctWithConstant
SELECT count(DISTINCT who, dt) FROM visits WHERE dt = 'd1';

-- Beside other functions, and with a NULL. Right: (d1, 4, 0, 8), (d2, 1, 0, 1), (d3, 0, 0, 1).
-- propolis:fires RepairDistinctWithConstant
SELECT dt, count(DISTINCT who, 'x', 2), count(DISTINCT who, CAST(NULL AS INT)), count(*) FROM visits GROUP BY dt;

-- Right: 2.0 and 1.0 for d1, since the duplicates count only in the second.
-- propolis:repairs RepairDistinctWithConstant
SELECT dt, percentile_approx(DISTINCT who, 0.5), percentile_approx(who, 0.5) FROM visits GROUP BY dt;

-- The constant is another function's argument too, or an array. Right: 1, 2.5, [1.25, 3.75].
-- propolis:fires RepairDistinctWithConstant
SELECT count(DISTINCT 0.5), percentile_approx(DISTINCT who, 0.5), percentile_approx(DISTINCT who, array(0.25, 0.75), 100) FROM visits;

-- No rows. Right: NULL.
-- propolis:fires RepairDistinctWithConstant
SELECT percentile_approx(DISTINCT who, 0.5) FROM visits WHERE who > 9;

-- Without aggregation on the map side, and without CBO. Right: 2.5, twice.
set hive.map.aggr=false;
-- propolis:repairs RepairDistinctWithConstant
SELECT percentile_approx(DISTINCT who, 0.5) FROM visits;
set hive.map.aggr=true;
set hive.cbo.enable=false;
-- propolis:repairs RepairDistinctWithConstant
SELECT percentile_approx(DISTINCT who, 0.5) FROM visits;
