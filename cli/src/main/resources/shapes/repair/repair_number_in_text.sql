-- setup
set propolis.rules.disabled=all;
set propolis.rules.enabled=RepairVectorizedText;
-- query
SELECT few, sum(CAST(amount AS DOUBLE)), max(CAST(amount AS INT)) FROM readings GROUP BY few;
