-- setup
set propolis.rules.disabled=all;
set propolis.rules.enabled=RepairVectorizedCall;
-- query
SELECT few, max(round(d)), min(sqrt(e)) FROM readings GROUP BY few;
