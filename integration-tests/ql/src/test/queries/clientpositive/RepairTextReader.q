-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=RepairTextReader;
set hive.stats.autogather=false;
set hive.stats.column.autogather=false;
set hive.fetch.task.conversion=none;

-- Right: C3A9.
CREATE TABLE latin (s STRING) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe' WITH SERDEPROPERTIES ('serialization.encoding' = 'ISO-8859-1');
INSERT INTO latin SELECT decode(unhex('C3A9'), 'UTF-8');
-- propolis:repairs RepairTextReader
SELECT hex(s) FROM latin;

-- The table's delimiter has changed since its first partition. Right: 1, 2 and 3, 4.
CREATE TABLE parted (x INT, y DECIMAL(7, 2)) PARTITIONED BY (p INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
INSERT INTO parted PARTITION (p = 1) VALUES (1, 2);
ALTER TABLE parted SET SERDEPROPERTIES ('field.delim' = '|');
INSERT INTO parted PARTITION (p = 2) VALUES (3, 4);
-- propolis:repairs RepairTextReader
SELECT p, sum(x), sum(y) FROM parted GROUP BY p;
-- propolis:skips RepairTextReader
SELECT sum(y) FROM parted WHERE p = 2;

set hive.vectorized.execution.enabled=false;
-- propolis:skips RepairTextReader
SELECT hex(s) FROM latin;
