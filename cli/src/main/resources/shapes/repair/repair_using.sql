-- setup
set propolis.rules.disabled=all;
set propolis.rules.enabled=RepairJoinUsing;
-- query
SELECT max(id), count(*) FROM (SELECT * FROM (SELECT id, d FROM readings) x FULL JOIN (SELECT id, e FROM readings) y USING (id)) t;
