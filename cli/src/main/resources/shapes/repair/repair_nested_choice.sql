-- setup
set propolis.rules.disabled=all;
set propolis.rules.enabled=RepairVectorizedCall;
-- query
SELECT few, max(if(many < 1000, array(few, many), pair)[1]) FROM readings GROUP BY few;
