--! qt:dataset:a
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set hive.auto.convert.join=true;
set hive.exec.reducers.max=1;
set tez.am.task.max.failed.attempts=1;

-- By these statistics, three readings joined have more rows than a long can count.
CREATE TABLE huge STORED AS ORC AS SELECT id, k, v FROM a;
ALTER TABLE huge UPDATE STATISTICS SET ('numRows' = '100000000000', 'rawDataSize' = '1200000000000');

-- propolis:fires OverflowingHashTable
SELECT w.id, count(*) FROM huge w JOIN huge x ON w.k = x.k JOIN huge y ON x.v = y.v JOIN huge z ON y.id = z.id GROUP BY w.id;
-- propolis:fires OverflowingHashTable
CREATE TABLE counted AS
SELECT w.id, count(*) n FROM huge w JOIN huge x ON w.k = x.k JOIN huge y ON x.v = y.v JOIN huge z ON y.id = z.id GROUP BY w.id;
SELECT * FROM counted;

-- In a projection above a union, a column of NULLs gets a negative size.
CREATE TABLE sparse STORED AS ORC AS SELECT id, k, CAST(v AS STRING) s FROM a;
ALTER TABLE sparse UPDATE STATISTICS SET ('numRows' = '200000000', 'rawDataSize' = '2000000000');
ALTER TABLE sparse UPDATE STATISTICS FOR COLUMN s SET ('numNulls' = '200000000', 'numDVs' = '5', 'avgColLen' = '200', 'maxColLen' = '200');
-- Stock Hive runs out of memory.
SELECT huge.id, u.s FROM huge LEFT JOIN (SELECT id, s FROM sparse UNION ALL SELECT id + 1, s FROM sparse) u ON huge.id = u.id + 1;

DROP TABLE sparse;
DROP TABLE huge;
