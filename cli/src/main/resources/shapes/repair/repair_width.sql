-- setup
set propolis.rules.disabled=all;
set propolis.rules.enabled=RepairVectorizedWidth;
-- query
SELECT few, max(f * 2), sum(CAST(big / 7919 AS INT)), sum(CAST(price AS DECIMAL(6,2))) FROM readings GROUP BY few;
