-- setup
set propolis.rules.disabled=all;
set propolis.rules.enabled=RepairNanExtremum;
-- query
SELECT few, min(d), max(e) FROM readings GROUP BY few;
