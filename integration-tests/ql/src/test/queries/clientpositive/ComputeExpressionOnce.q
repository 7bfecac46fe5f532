--! qt:dataset:a,events
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=ComputeExpressionOnce;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- propolis:fires ComputeExpressionOnce
EXPLAIN CBO SELECT split(dt, '-')[0], split(dt, '-')[1], split(u, 'n')[0], split(u, 'n')[1] FROM events;
-- Hive keeps the filter above the projection, and still prunes partitions.
-- propolis:fires ComputeExpressionOnce
EXPLAIN SELECT max(split(u, 'n')[1]) FROM events WHERE dt = '2026-01-01' AND split(u, 'n')[0] = 'a';

set hive.fetch.task.conversion=none;
-- propolis:fires ComputeExpressionOnce
SELECT n, split(dt, '-')[0], split(dt, '-')[2], size(split(dt, '-')) FROM events;
-- propolis:fires ComputeExpressionOnce
SELECT CASE WHEN x = 'a' THEN 1 WHEN x = 'o' THEN 2 END, x
FROM (SELECT regexp_extract(u, '([ao])', 1) x, n FROM events) t WHERE x <> '' AND n > 1;

-- Only some rows compute these.
-- propolis:skips ComputeExpressionOnce
EXPLAIN CBO SELECT if(n > 1, md5(u), NULL), if(n > 2, md5(u), NULL) FROM events;
-- propolis:skips ComputeExpressionOnce
EXPLAIN CBO SELECT md5(CAST(rand() AS STRING)), concat(md5(CAST(rand() AS STRING)), u) FROM events;
-- The filter would stop the runtime filters of the join.
-- propolis:skips ComputeExpressionOnce
EXPLAIN CBO SELECT x FROM (SELECT md5(u) x, n FROM events) t JOIN a ON t.n = a.id WHERE x > 'a';
