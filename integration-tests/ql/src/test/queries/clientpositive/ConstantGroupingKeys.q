--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;

-- All keys are constant and one is not selected. Right: (1, 1) twice, (NULL, 1).
-- propolis:fires ConstantGroupingKeys
SELECT k, count(*) FROM a WHERE k = 1 AND v = 10 GROUP BY ROLLUP (k, v);

-- The plan is Hive's own.
-- propolis:skips ConstantGroupingKeys
EXPLAIN CBO SELECT k, count(*) FROM a WHERE k = 1 AND v = 10 GROUP BY k, v;
