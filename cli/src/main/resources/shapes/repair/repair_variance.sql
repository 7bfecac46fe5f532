-- setup
set propolis.rules.disabled=all;
set propolis.rules.enabled=RepairVariance;
-- query
SELECT few, stddev_samp(many), var_pop(d) FROM readings GROUP BY few;
