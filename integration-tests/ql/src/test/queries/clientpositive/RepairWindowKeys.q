-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair,WindowInBuckets;
set hive.stats.autogather=false;
set hive.stats.column.autogather=false;
set propolis.mode=repairs;

CREATE TABLE t STORED AS ORC AS SELECT id, CAST(x AS DOUBLE) d, CAST(x AS FLOAT) f, x FROM (SELECT 1) one
LATERAL VIEW posexplode(array('NaN', '-0.0', '0.0', '-0.0', 'NaN', '1.5', NULL)) p AS id, x;
CREATE TABLE nothing LIKE t;
set mapreduce.job.reduces=3;

-- Right: 1, 2 and 3 for the zeros, and 1 and 2 for the NaNs.
-- propolis:repairs RepairWindowKeys
SELECT id, d, row_number() OVER (PARTITION BY d ORDER BY id) FROM t;
-- propolis:fires RepairWindowKeys
SELECT row_number() OVER (PARTITION BY d ORDER BY id) FROM nothing;
-- Right: 3.
-- propolis:repairs RepairWindowKeys
SELECT id, count(DISTINCT d) OVER () FROM t;

set hive.vectorized.execution.enabled=false;
-- propolis:fires RepairWindowKeys
SELECT id, f, row_number() OVER (PARTITION BY f ORDER BY id) FROM t;
