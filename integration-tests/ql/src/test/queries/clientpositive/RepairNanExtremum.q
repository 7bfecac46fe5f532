-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=RepairNanExtremum;
set hive.stats.autogather=false;
set hive.stats.column.autogather=false;

-- NaN comes first in group 1, last in group 2, and alone in group 3.
CREATE TABLE t STORED AS ORC AS SELECT k, CAST(x AS DOUBLE) d, CAST(x AS FLOAT) f FROM (SELECT 1) one
LATERAL VIEW inline(array(struct(2, '1'), struct(1, 'NaN'), struct(1, '5'), struct(1, '5'), struct(2, 'x'), struct(2, 'NaN'), struct(3, 'NaN'),
  struct(4, 'x'), struct(5, '-Infinity'), struct(5, '7'))) p AS k, x;
CREATE TABLE nothing LIKE t;

-- Right: NaN for the greatest of 1, 2 and 3, and for the least of 3 alone.
-- propolis:repairs RepairNanExtremum
SELECT k, min(d), max(d), min(f), max(f + 1) FROM t GROUP BY k;
-- Right: 1.0, NaN and 2.5.
-- propolis:repairs RepairNanExtremum
SELECT min(d), max(d), max(CAST(k * 0 + 2.5 AS DOUBLE)) FROM t WHERE k IN (1, 2, 4);
-- propolis:fires RepairNanExtremum
SELECT min(d), max(f) FROM nothing;

-- In the reducer alone, without CBO, and under an INSERT.
CREATE TABLE bounds (k INT, low DOUBLE, high DOUBLE);
set hive.map.aggr=false;
set hive.cbo.enable=false;
-- propolis:fires RepairNanExtremum
INSERT INTO bounds SELECT k, min(d), max(d) FROM t GROUP BY k;
SELECT * FROM bounds;
