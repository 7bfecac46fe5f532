--! qt:dataset:a,events
-- SORT_QUERY_RESULTS
-- Fuzzer shape: REPEATED_EXPRESSION
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=ComputeExpressionOnce;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- Hive keeps the filter above the projection, and still prunes partitions.
-- propolis:fires ComputeExpressionOnce
EXPLAIN SELECT max(split(u, 'n')[1]) FROM events WHERE dt = '2026-01-01' AND split(u, 'n')[0] = 'a';

set hive.fetch.task.conversion=none;
-- propolis:fires ComputeExpressionOnce
SELECT n, split(dt, '-')[0], split(dt, '-')[2], size(split(dt, '-')) FROM events;
-- propolis:fires ComputeExpressionOnce
SELECT CASE WHEN x = 'a' THEN 1 WHEN x = 'o' THEN 2 END, x
FROM (SELECT regexp_extract(u, '([ao])', 1) x, n FROM events) t WHERE x <> '' AND n > 1;
