--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=RepairCompositeBloomFilter;
set hive.tez.dynamic.semijoin.reduction=true;
set hive.tez.dynamic.semijoin.reduction.multicolumn=true;
set hive.tez.bigtable.minsize.semijoin.reduction=1000;
set hive.exec.reducers.max=1;
set hive.tez.dynamic.semijoin.reduction.threshold=-999999999999;
set hive.tez.min.bloom.filter.entries=1;
set hive.disable.unsafe.external.table.operations=false;

CREATE TABLE wide (i INT, big BIGINT, t TINYINT, yes BOOLEAN, c CHAR(3), s STRING, d DATE) STORED AS ORC;
INSERT INTO wide SELECT id, id, id, id > 1, id, id, date_add('2026-01-01', id) FROM a
UNION ALL SELECT NULL, NULL, NULL, NULL, NULL, NULL, NULL;
CREATE TABLE many STORED AS ORC AS SELECT * FROM wide;
ALTER TABLE many UPDATE STATISTICS SET ('numRows' = '1000000');

-- The keys come out of a shuffle join, in row mode, and the scan that they filter is vectorized.
CREATE VIEW joined AS SELECT w.* FROM wide w JOIN b ON w.i = b.id WHERE b.v >= 30;

-- Right: 3 and 4 each time.
-- propolis:repairs RepairCompositeBloomFilter
SELECT x.i FROM many x WHERE EXISTS (SELECT 1 FROM joined j WHERE j.i = x.i AND j.big = x.big);
-- propolis:fires RepairCompositeBloomFilter
SELECT x.i FROM many x WHERE EXISTS (SELECT 1 FROM joined j WHERE j.s = x.s AND j.big = x.big AND j.d = x.d);
-- propolis:fires RepairCompositeBloomFilter
SELECT x.i FROM many x WHERE EXISTS (SELECT 1 FROM joined j WHERE j.t = x.t AND j.yes = x.yes AND j.c = x.c);
-- propolis:except 4.0.1 there the repair acts on every such filter
-- propolis:skips RepairCompositeBloomFilter
SELECT x.i FROM many x WHERE EXISTS (SELECT 1 FROM joined j WHERE j.s = x.s AND j.big = x.big);

-- One key repeats throughout the batch, which Hive 4.0 hashes wrongly. Right: 3 and 4.
CREATE TABLE steady STORED AS ORC AS SELECT CAST(7 AS BIGINT) same, big FROM wide WHERE big IS NOT NULL;
ALTER TABLE steady UPDATE STATISTICS SET ('numRows' = '1000000');
SELECT x.big FROM steady x WHERE EXISTS (SELECT 1 FROM joined j WHERE j.big DIV 9 + 7 = x.same AND j.big = x.big);

-- Under an INSERT, with each key twice on both sides, and with no keys. Right: 3 and 4, four times each.
CREATE TABLE found (i INT);
INSERT INTO wide SELECT * FROM wide;
CREATE TABLE twice STORED AS ORC AS SELECT * FROM wide;
ALTER TABLE twice UPDATE STATISTICS SET ('numRows' = '1000000');
-- propolis:fires RepairCompositeBloomFilter
INSERT INTO found SELECT x.i FROM twice x JOIN joined j ON j.i = x.i AND j.big = x.big;
-- propolis:fires RepairCompositeBloomFilter
INSERT INTO found SELECT x.i FROM twice x WHERE EXISTS (SELECT 1 FROM joined j WHERE j.i = x.i AND j.big = x.big AND j.s LIKE '%none');
SELECT i, count(*) FROM found GROUP BY i;

-- Stock Hive finds no row.
set propolis.mode=off;
SELECT x.i FROM many x WHERE EXISTS (SELECT 1 FROM joined j WHERE j.i = x.i AND j.big = x.big);
set propolis.mode=on;

-- Hive drops the filter on a table below this size.
set hive.tez.bigtable.minsize.semijoin.reduction=100000000;
-- propolis:skips RepairCompositeBloomFilter
SELECT x.i FROM many x WHERE EXISTS (SELECT 1 FROM joined j WHERE j.i = x.i AND j.big = x.big);

DROP VIEW joined;
DROP TABLE wide;
DROP TABLE many;
