-- setup
set propolis.rules.disabled=all;
set propolis.rules.enabled=RepairRowModeOperand;
set hive.vectorized.execution.enabled=false;
-- query
SELECT few, max(CAST(sent AS DATE)) FROM readings GROUP BY few;
