--! qt:dataset:a,e
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=RepairBranchFilter;
set hive.stats.column.autogather=false;

CREATE TABLE everything (k INT, n BIGINT);
CREATE TABLE part (k INT, n BIGINT);
CREATE VIEW written AS SELECT 'everything' t, k, n FROM everything UNION ALL SELECT 'part', k, n FROM part;

-- Right: everything has 1, 2, 3 and NULL, and part has 2 and 3.
-- propolis:fires RepairBranchFilter
FROM (SELECT k, count(*) n FROM a GROUP BY k HAVING count(*) > 0) s
INSERT OVERWRITE TABLE everything SELECT k, n
INSERT OVERWRITE TABLE part SELECT k, n WHERE k > 1;
SELECT * FROM written;

-- Each branch has a condition, one of them with rand(). Right: 1 in everything, and NULL in part.
-- propolis:fires RepairBranchFilter
FROM (SELECT k, count(*) n FROM a GROUP BY k HAVING count(*) > 0) s
INSERT OVERWRITE TABLE everything SELECT k, n WHERE k = 1 AND rand() < 2
INSERT OVERWRITE TABLE part SELECT k, n WHERE k IS NULL;
SELECT * FROM written;

-- propolis:fires RepairBranchFilter
FROM (SELECT k, count(*) n FROM e GROUP BY k HAVING count(*) > 0) s
INSERT OVERWRITE TABLE everything SELECT k, n
INSERT OVERWRITE TABLE part SELECT k, n WHERE k > 1;
SELECT * FROM written;

-- A rewrite leaves a filter on top, where stock Hive's plan has none. Right: 1, 3 and NULL.
CREATE TABLE wide (k INT, v INT, n BIGINT);
set propolis.rules.enabled=repair,PreAggregateGroupingSets;
set propolis.force=true;
-- propolis:fires PreAggregateGroupingSets, RepairBranchFilter
FROM (SELECT k, v, count(*) n FROM a WHERE v BETWEEN 20 AND 50 GROUP BY ROLLUP (k, v) HAVING v IS NOT NULL) s
INSERT OVERWRITE TABLE wide SELECT k, v, n
INSERT OVERWRITE TABLE part SELECT k, count(*) WHERE k > 1 GROUP BY k;
SELECT * FROM wide;

-- Stock Hive writes only 2 and 3 to both.
set propolis.mode=off;
FROM (SELECT k, count(*) n FROM a GROUP BY k HAVING count(*) > 0) s
INSERT OVERWRITE TABLE everything SELECT k, n
INSERT OVERWRITE TABLE part SELECT k, n WHERE k > 1;
SELECT * FROM written;
