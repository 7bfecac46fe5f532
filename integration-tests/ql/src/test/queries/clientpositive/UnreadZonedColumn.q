--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set hive.auto.convert.join=true;
set propolis.force=true;
set propolis.sample=false;
set propolis.rules.disabled=all;
set propolis.rules.enabled=PushSemiJoinBelowWindow,repair;
set hive.exec.check.crossproducts=false;

CREATE TABLE visits (k INT, seen TIMESTAMP WITH LOCAL TIME ZONE, note STRING);
INSERT INTO visits VALUES (1, '2020-02-29 00:00:00', 'x'), (1, NULL, 'y'), (NULL, NULL, 'z'), (77, NULL, NULL), (77, NULL, 'w');
ANALYZE TABLE visits COMPUTE STATISTICS FOR COLUMNS k, note;
ALTER TABLE visits UPDATE STATISTICS SET ('numRows' = '100000000', 'rawDataSize' = '10000000000');

-- A null-safe key rules out the native join.
-- propolis:fires UnreadZonedColumn
SELECT * FROM (SELECT k, note, count(*) OVER (PARTITION BY k ORDER BY note) n FROM visits) t
WHERE NOT EXISTS (SELECT 1 FROM b WHERE t.k = b.k OR t.k IS NULL);

-- propolis:skips UnreadZonedColumn
SELECT * FROM (SELECT k, id, count(*) OVER (PARTITION BY k ORDER BY id) n FROM a) t
WHERE NOT EXISTS (SELECT 1 FROM b WHERE t.k = b.k OR t.k IS NULL);

DROP TABLE visits;
