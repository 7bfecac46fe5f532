-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;

-- propolis:fires RepairUnionOfTableFunctions
SELECT stack(2, 'wax', 3, 'honey', NULL) AS (item, n) UNION ALL SELECT stack(1, 'wax', 3) AS (item, n);
-- Beside plain rows, under an INSERT.
CREATE TABLE t (item STRING, n INT);
-- propolis:fires RepairUnionOfTableFunctions
INSERT INTO t SELECT * FROM (SELECT stack(1, 'wax', 3) AS (item, n) UNION ALL SELECT 'honey', 8 UNION ALL SELECT 'pollen', 5) u;
SELECT * FROM t;
-- Each row holds a struct.
-- propolis:repairs RepairUnionOfTableFunctions
SELECT explode(array(named_struct('a', 1))) AS c UNION ALL SELECT explode(array(named_struct('a', 2))) AS c;
-- Right: 1, 5, 5.
-- propolis:fires RepairUnionOfTableFunctions
SELECT row_number() OVER (ORDER BY 1) UNION ALL SELECT count(*) OVER () + 4 UNION ALL SELECT count(*) OVER () + 4;

-- Lists of rows, a function that Hive leaves by itself, and a branch that has nothing to merge with.
-- propolis:skips RepairUnionOfTableFunctions
SELECT explode(array(1, 2)) AS c UNION ALL SELECT explode(array(2)) AS c;
