-- setup
set propolis.rules.disabled=all;
set propolis.rules.enabled=RepairFloatKeys;
-- query
SELECT count(*), max(n) FROM (SELECT d, count(*) n FROM readings GROUP BY d) t;
