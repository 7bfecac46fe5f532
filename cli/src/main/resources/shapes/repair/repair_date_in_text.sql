-- setup
set propolis.rules.disabled=all;
set propolis.rules.enabled=RepairVectorizedText;
-- query
SELECT few, max(datediff(sent, '2020-06-01')) FROM readings GROUP BY few;
