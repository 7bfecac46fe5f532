-- setup
set propolis.rules.disabled=all;
set propolis.rules.enabled=RepairScratchColumn;
-- query
SELECT few, max(CASE WHEN upper(trim(note)) = 'X' THEN 'refund' WHEN many < 9 THEN lower(sent) ELSE concat(upper(sent), '-') END) FROM readings WHERE length(trim(note)) > 3 GROUP BY few;
