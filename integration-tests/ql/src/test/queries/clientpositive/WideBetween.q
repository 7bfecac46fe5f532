-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.stats.fetch.column.stats=true;
set hive.fetch.task.conversion=none;

CREATE TABLE longs (n BIGINT) STORED AS ORC;
INSERT INTO longs VALUES (-9223372036854775807), (-3), (0), (0), (5), (7), (NULL), (9223372036854775807);

-- The plan is Hive's own, and stock Hive fills its heap. Right: 6.
SELECT count(*) FROM longs WHERE n BETWEEN -5 AND 9223372036854775807;

-- propolis:skips WideBetween
SELECT count(*) FROM longs WHERE n BETWEEN -5 AND 5;

DROP TABLE longs;
