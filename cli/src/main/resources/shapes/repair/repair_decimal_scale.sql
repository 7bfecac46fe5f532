-- setup
set propolis.rules.disabled=all;
set propolis.rules.enabled=RepairDecimalScale;
-- query
SELECT few, max(price / (price + 1)), sum(price * 1.5) FROM readings GROUP BY few;
