--! qt:dataset:a
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=RepairSharedStructFields;

-- The struct in a struct keeps the scan in row mode.
CREATE TABLE feed STORED AS PARQUET AS SELECT id, named_struct('k', k, 'v', v, 'geo', named_struct('x', id, 'y', -id)) rec FROM a;
CREATE VIEW paired AS SELECT x.g, x.n, y.n m
FROM (SELECT id % 2 g, sum(rec.k + rec.geo.x) n FROM feed GROUP BY id % 2) x JOIN (SELECT id % 3 g, sum(rec.v + rec.geo.y) n FROM feed GROUP BY id % 3) y ON x.g = y.g;

-- Right: 0, 3 and NULL; 1, 15 and 45.
-- propolis:repairs RepairSharedStructFields
SELECT * FROM paired;

-- One branch reads the whole struct.
SELECT x.n, y.r FROM (SELECT id % 2 g, sum(rec.k) n FROM feed GROUP BY id % 2) x JOIN (SELECT id % 3 g, max(rec) r FROM feed GROUP BY id % 3) y ON x.g = y.g;

-- Both read the same field.
-- propolis:skips RepairSharedStructFields
SELECT x.n, y.n FROM (SELECT id % 2 g, sum(rec.k) n FROM feed GROUP BY id % 2) x JOIN (SELECT id % 3 g, max(rec.k) n FROM feed GROUP BY id % 3) y ON x.g = y.g;

-- Our reader gets both lists too.
set propolis.rules.enabled=ReadNestedParquet;
set propolis.force=true;
SELECT * FROM paired;
