-- setup
set propolis.rules.disabled=all;
set propolis.rules.enabled=RepairSplitCharacter;
set hive.vectorized.execution.enabled=false;
-- query
SELECT few, max(substr(note, 5, 6)) FROM readings GROUP BY few;
