-- setup
set propolis.rules.disabled=all;
set propolis.rules.enabled=RepairVariance;
-- query
SELECT few, round(stddev_samp(many), 3), round(var_pop(d), 3) FROM readings GROUP BY few;
