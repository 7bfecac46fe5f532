--! qt:dataset:a,e
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;

-- Right: no row, three times.
-- propolis:repairs RepairDroppedOffset
SELECT count(*) FROM a LIMIT 1 OFFSET 1;
-- propolis:fires RepairDroppedOffset
SELECT max(v) m FROM a ORDER BY m LIMIT 1, 5;
-- propolis:fires RepairDroppedOffset
SELECT max(v) FROM e LIMIT 1 OFFSET 1;

-- Right: two of three rows.
CREATE TABLE kept (k INT);
-- propolis:fires RepairDroppedOffset
INSERT INTO kept SELECT max(k) FROM (SELECT k FROM a UNION ALL SELECT k FROM e) u
UNION ALL SELECT max(k) FROM a UNION ALL SELECT max(k) FROM a WHERE id > 1 LIMIT 10 OFFSET 1;
SELECT * FROM kept;

-- No row is skipped, or Hive keeps the limit.
-- propolis:skips RepairDroppedOffset
SELECT count(*) FROM a LIMIT 1 OFFSET 0;
-- propolis:skips RepairDroppedOffset
SELECT id FROM a ORDER BY id LIMIT 10 OFFSET 3;
