-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;

-- A rewrite may move an expression between row mode and vectorized code, or have Hive choose another
-- reader or join. Those disagree, and the rows must stay.
set hive.auto.convert.join=true;
set hive.stats.column.autogather=false;

-- To vectorized code. Its trunc gives 1970-01-01, its LIKE misreads an escape, its cast refuses a blank, and its INT has 64 bits.
CREATE TABLE orders (country VARCHAR(2), channel INT, day DATE, amount INT, name STRING, code STRING) STORED AS ORC;
INSERT INTO orders VALUES ('DE', 1, '2024-01-05', 10, 'add_to_cart', ' 12'), ('FR', 2, '2024-02-07', 2147483647, 'add_review', '7'),
  ('FR', 2, NULL, NULL, 'address', NULL), ('US', 2, '2024-02-07', 40, 'add_to_cart', 'x');
CREATE VIEW picked AS SELECT * FROM orders WHERE (country = 'DE' AND channel = 1) OR (country = 'FR' AND channel = 2);
set propolis.force=true;
-- propolis:fires VectorizeTupleList
EXPLAIN CBO SELECT trunc(day, 'MM'), sum(amount) FROM picked GROUP BY trunc(day, 'MM');
-- propolis:fires VectorizeTupleList
SELECT trunc(day, 'MM'), sum(amount) FROM picked GROUP BY trunc(day, 'MM');
-- propolis:fires VectorizeTupleList
SELECT count(*) FROM picked WHERE name LIKE 'add\\_%';
-- propolis:fires VectorizeTupleList
SELECT sum(CAST(code AS INT)), sum(amount + 1) FROM picked;

-- Where stock Hive is vectorized too, the call stays as it is, and there is no note.
-- propolis:fires PushSemiJoinBelowAggregate
EXPLAIN CBO SELECT * FROM (SELECT channel, sum(amount + 1) s FROM orders GROUP BY channel) g WHERE channel IN (SELECT amount - 8 FROM orders);
-- propolis:fires PushSemiJoinBelowAggregate
SELECT * FROM (SELECT channel, sum(amount + 1) s FROM orders GROUP BY channel) g WHERE channel IN (SELECT amount - 8 FROM orders);

-- A product that stock Hive keeps in 64 bits does not go to row mode. Right: 4294967384.
-- propolis:fires RunFunctionsOnBatches
SELECT sum(amount * channel), count(get_json_object(name, '$.a')), count(get_json_object(name, '$.b')) FROM orders;

-- A snapshot merge by FULL JOIN, whose rows go to the partitions of their months.
CREATE TABLE changes (channel INT, day DATE) STORED AS ORC;
INSERT INTO changes VALUES (2, '2024-03-09'), (3, '2024-04-11');
CREATE TABLE merged (channel INT) PARTITIONED BY (month STRING) STORED AS ORC;
-- propolis:fires SplitFullJoin
INSERT OVERWRITE TABLE merged PARTITION (month)
SELECT coalesce(c.channel, o.channel), trunc(coalesce(c.day, o.day), 'MM') FROM orders o FULL JOIN changes c ON o.channel = c.channel;
SELECT * FROM merged;
set propolis.force=false;

-- The vectorized MAX misses a NaN that does not come first. Without its repair, the vertex stays in row mode.
CREATE TABLE m (a DOUBLE, b DOUBLE) STORED AS ORC;
INSERT INTO m VALUES (1, 2), (cast('NaN' AS DOUBLE), 3), (4, 5);
ALTER TABLE m UPDATE STATISTICS SET ('numRows'='1000000', 'rawDataSize'='16000000');
-- propolis:fires ExplodeInBatches, RepairNanExtremum
SELECT max(x), min(x) FROM m LATERAL VIEW explode(array(a, b)) e AS x;
set propolis.rules.disabled=RepairNanExtremum;
-- propolis:fires ExplodeInBatches
SELECT max(x), min(x) FROM m LATERAL VIEW explode(array(a, b)) e AS x;
set propolis.rules.disabled=;

-- Each branch of a new union would start rand(7) anew. Right: 5 and 5, in a query as in a table.
set propolis.force=true;
EXPLAIN CBO SELECT count(*), count(DISTINCT r) FROM (SELECT rand(7) r FROM orders o FULL JOIN changes c ON o.channel = c.channel) t;
SELECT count(*), count(DISTINCT r) FROM (SELECT rand(7) r FROM orders o FULL JOIN changes c ON o.channel = c.channel) t;
CREATE TABLE drawn AS SELECT rand(7) r FROM orders o FULL JOIN changes c ON o.channel = c.channel;
SELECT count(*), count(DISTINCT r) FROM drawn;
-- Without a seed nothing repeats.
-- propolis:fires SplitFullJoin
SELECT count(*), count(DISTINCT r) FROM (SELECT rand() r FROM orders o FULL JOIN changes c ON o.channel = c.channel) t;
set propolis.force=false;

-- After a shuffle join that becomes a vectorized hash join.
CREATE TABLE placed (id INT, day DATE) STORED AS ORC;
CREATE TABLE paid (id INT, day DATE) STORED AS ORC;
INSERT INTO placed SELECT i, date_add('2024-01-01', i) FROM (SELECT posexplode(split(space(59), ' ')) AS (i, x)) s;
INSERT INTO paid SELECT i, date_add('2024-01-03', i) FROM (SELECT posexplode(split(space(59), ' ')) AS (i, x)) s;
ALTER TABLE placed UPDATE STATISTICS SET ('numRows'='6000000', 'rawDataSize'='700000000');
ALTER TABLE paid UPDATE STATISTICS SET ('numRows'='1500000', 'rawDataSize'='170000000');
ALTER TABLE placed UPDATE STATISTICS FOR COLUMN id SET ('numDVs'='1500000', 'numNulls'='0', 'lowValue'='0', 'highValue'='1500000');
ALTER TABLE paid UPDATE STATISTICS FOR COLUMN id SET ('numDVs'='1500000', 'numNulls'='0', 'lowValue'='0', 'highValue'='1500000');
-- propolis:fires JoinInBuckets
SELECT trunc(greatest(o.day, p.day), 'MM'), count(*) FROM placed o JOIN paid p ON o.id = p.id GROUP BY trunc(greatest(o.day, p.day), 'MM');

-- To row mode. Its moving average of NULLs is NaN, and its moving sum cancels after one huge value.
CREATE TABLE readings (day INT, v INT, d DOUBLE) STORED AS ORC;
INSERT INTO readings SELECT i, if(i BETWEEN 10 AND 12, NULL, i), CASE WHEN i = 0 THEN 1e20 WHEN i < 5 THEN 0d ELSE 5d END
FROM (SELECT posexplode(split(space(39), ' ')) AS (i, x)) s;
SELECT day, a FROM (SELECT day, avg(v) OVER (ORDER BY day ROWS 2 PRECEDING) a FROM readings) t WHERE day BETWEEN 11 AND 13;
SELECT day, s FROM (SELECT day, sum(d) OVER (ORDER BY day ROWS 2 PRECEDING) s FROM readings) t WHERE day >= 38;

-- Its substr cuts a character beyond U+FFFF in half. Right: 6869F09F9880.
CREATE TABLE posts (id INT, j STRING) STORED AS ORC;
INSERT INTO posts SELECT 1, concat('{"id":1,"text":"hi', decode(unhex('F09F9880'), 'UTF-8'), ' there"}');
CREATE TABLE previews STORED AS ORC AS SELECT get_json_object(j, '$.id') id, substr(get_json_object(j, '$.text'), 1, 3) preview FROM posts;
SELECT id, hex(preview) FROM previews;
-- Without its join this query is a fetch, which runs in row mode. Right: the same.
CREATE VIEW newest AS SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY channel ORDER BY day DESC) n FROM orders) t WHERE n = 1;
set propolis.force=true;
EXPLAIN CBO SELECT hex(substr(p.j, 17, 3)) FROM posts p LEFT JOIN newest o ON p.id = o.channel;
SELECT hex(substr(p.j, 17, 3)) FROM posts p LEFT JOIN newest o ON p.id = o.channel;
set propolis.force=false;

-- To Parquet's row reader, where ours is switched off. Its filter would drop -0.0, and text that VARCHAR(2) cuts. Right: 2 and 2, then 3.
set propolis.rules.disabled=ReadNestedParquet;
CREATE TABLE ledger (id INT, balance DOUBLE, code STRING, tags ARRAY<STRING>) STORED AS PARQUET;
INSERT INTO ledger SELECT id, -debt, 'abc', array('a') FROM (SELECT stack(3, 1, 0d, 2, -5d, 3, 7d) AS (id, debt)) t;
ALTER TABLE ledger CHANGE code code VARCHAR(2);
-- propolis:fires RepairParquetNesting
SELECT count(*), sum(size(tags)) FROM ledger WHERE balance >= 0;
-- propolis:fires RepairParquetNesting
SELECT sum(size(tags)) FROM ledger WHERE code = CAST('ab' AS VARCHAR(2));

-- It fails on a DATE that is now a STRING, and rounds an INT that is now a DOUBLE. Right: 2, then 1.6777217E7 and 2.
CREATE TABLE visits (day DATE, n INT, tags ARRAY<STRING>) STORED AS PARQUET;
INSERT INTO visits SELECT DATE '2024-01-05', 16777217, array('a', 'b');
ALTER TABLE visits CHANGE day day STRING;
ALTER TABLE visits CHANGE n n DOUBLE;
-- propolis:declines RepairParquetNesting a Parquet column whose type has changed
SELECT sum(size(tags)) FROM visits WHERE trim(day) <> '';
-- propolis:declines RepairParquetNesting a Parquet column whose type has changed
SELECT sum(n), sum(size(tags)) FROM visits;

-- To a map join, whose hash table tells -0.0 from 0.0 unless that is repaired. Right: three rows, twice.
set propolis.rules.disabled=RepairFloatKeys;
set hive.stats.column.autogather=true;
CREATE TABLE moves (id INT, delta DOUBLE) STORED AS ORC;
CREATE TABLE bands (delta DOUBLE, label STRING, note STRING) STORED AS ORC;
INSERT INTO moves SELECT i, -cast(i * 100 AS DOUBLE) FROM (SELECT posexplode(split(space(2), ' ')) AS (i, x)) s;
INSERT INTO bands SELECT cast(0 - i AS DOUBLE), concat('band', i + 1000), repeat('x', 900) FROM (SELECT posexplode(split(space(59999), ' ')) AS (i, x)) s;
ALTER TABLE moves UPDATE STATISTICS SET ('numRows'='6000000', 'rawDataSize'='700000000');
SELECT m.id, b.label, length(concat(b.note, m.id)) FROM moves m JOIN bands b ON m.delta = b.delta WHERE b.label LIKE '%00';
EXPLAIN CBO SELECT m.id, b.label, length(concat(b.note, m.id)) FROM moves m JOIN bands b ON m.delta = b.delta WHERE b.label LIKE '%00';
set propolis.rules.disabled=;
-- propolis:fires GiveHiveEstimates, RepairFloatKeys
SELECT m.id, b.label, length(concat(b.note, m.id)) FROM moves m JOIN bands b ON m.delta = b.delta WHERE b.label LIKE '%00';
