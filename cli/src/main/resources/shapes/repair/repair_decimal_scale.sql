-- setup
set propolis.rules.disabled=all;
set propolis.rules.enabled=RepairDecimalScale;
-- query
SELECT few, count(price / parts) FROM readings GROUP BY few;
