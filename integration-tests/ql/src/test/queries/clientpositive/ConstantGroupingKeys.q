--! qt:dataset:a
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;

-- All keys are constant and one is not selected. Right: (1, 1) twice, (NULL, 1).
-- propolis:fires ConstantGroupingKeys
SELECT k, count(*) FROM a WHERE k = 1 AND v = 10 GROUP BY ROLLUP (k, v);
