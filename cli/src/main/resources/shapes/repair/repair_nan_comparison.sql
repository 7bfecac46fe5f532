-- setup
set propolis.rules.disabled=all;
set propolis.rules.enabled=RepairNanComparison;
-- query
SELECT few, count(*) FROM readings WHERE d > 100 AND d >= e GROUP BY few;
