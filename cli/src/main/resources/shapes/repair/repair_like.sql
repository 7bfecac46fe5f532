-- setup
set propolis.rules.disabled=all;
set propolis.rules.enabled=RepairVectorizedText;
-- query
SELECT few, count(*) FROM readings WHERE note LIKE 'ref _ paid%7' GROUP BY few;
