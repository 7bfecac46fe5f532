-- setup
set propolis.rules.disabled=all;
set propolis.rules.enabled=RepairMovingFrame;
-- query
SELECT round(max(s), 3) FROM (SELECT sum(d) OVER (PARTITION BY few ORDER BY id ROWS BETWEEN 3 PRECEDING AND 1 FOLLOWING) s FROM readings) t;
