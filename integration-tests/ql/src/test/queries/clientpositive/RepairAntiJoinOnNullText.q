--! qt:dataset:typed
-- SORT_QUERY_RESULTS
-- Fuzzer shape: ANTI_JOIN_ON_TEXT
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

set hive.auto.convert.join=true;
set hive.vectorized.execution.enabled=true;

-- propolis:repairs RepairAntiJoinOnNullText
SELECT id FROM typed t WHERE NOT EXISTS (SELECT 1 FROM typed u WHERE u.s = t.s AND u.id < 3);
