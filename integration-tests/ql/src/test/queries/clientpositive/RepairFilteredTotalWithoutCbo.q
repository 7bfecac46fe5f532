--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;

-- TABLESAMPLE keeps CBO out. Right: (b, 4).
-- propolis:repairs RepairFilteredTotalWithoutCbo
SELECT * FROM (SELECT 'a' source, count(*) n FROM a TABLESAMPLE (100 ROWS) s UNION ALL SELECT 'b', count(*) FROM b) t
WHERE upper(source) = 'B';

set hive.cbo.enable=false;

-- Right: no row, in both.
-- propolis:repairs RepairFilteredTotalWithoutCbo
SELECT * FROM (SELECT sum(v) FROM a) t WHERE current_date < '2000-01-01';
-- propolis:repairs RepairFilteredTotalWithoutCbo
SELECT k, sum(v) FROM a GROUP BY ROLLUP (k) HAVING 1 = 0;

-- Beside a condition on the total, under an INSERT. Right: (e, 0).
CREATE TABLE report (source STRING, n BIGINT);
-- propolis:fires RepairFilteredTotalWithoutCbo
INSERT INTO report SELECT * FROM (SELECT 'a' source, count(v) n FROM a UNION ALL SELECT 'e', count(v) FROM e) t WHERE source > 'b' AND n < 9;
SELECT * FROM report;

-- Without aggregation on the map side. Right: no row.
set hive.map.aggr=false;
-- propolis:fires RepairFilteredTotalWithoutCbo
SELECT * FROM (SELECT sum(v) FROM a) t WHERE 1 = 0;
