-- setup
set propolis.rules.disabled=all;
set propolis.rules.enabled=RepairReaderFilter;
-- query
SELECT few, count(*) FROM readings WHERE d >= 0 AND e < 100 GROUP BY few;
