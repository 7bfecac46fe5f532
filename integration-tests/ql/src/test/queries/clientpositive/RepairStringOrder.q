-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;

set hive.vectorized.execution.enabled=true;
set hive.compute.query.using.stats=false;

-- By their bytes, EFBCA1 (U+FF21) comes before F09F9880 (U+1F600), and in Java after it.
CREATE TABLE texts STORED AS ORC AS
SELECT id, decode(unhex(s), 'UTF-8') s, decode(unhex(t), 'UTF-8') t FROM (SELECT inline(array(
  struct(1, 'EFBCA1', 'F09F9880'), struct(2, 'F09F9880', 'EFBCA1'), struct(2, 'F09F9880', 'EFBCA1'),
  struct(3, CAST(NULL AS STRING), 'EFBCA1'))) AS (id, s, t)) v;
CREATE TABLE in_avro STORED AS AVRO AS SELECT * FROM texts;
CREATE TABLE in_parquet STORED AS PARQUET AS SELECT * FROM texts;
CREATE TABLE unfilled (s STRING) STORED AS AVRO;

-- Right: EFBCA1 is the least and F09F9880 the greatest, here and below.
-- propolis:fires RepairStringOrder
SELECT hex(min(s)), hex(max(s)), max(struct(s, id)).col2, hex(max(array(s))[0]), hex(max(DISTINCT s)) FROM in_avro;
-- propolis:repairs RepairStringOrder
SELECT id, s < t, s >= t, s BETWEEN t AND s, hex(greatest(s, t)), hex(sort_array(array(s, t))[1]) FROM in_avro;
-- propolis:fires RepairStringOrder
SELECT id FROM in_avro WHERE s < t;

-- A shuffle, a constant and a vectorized reader give bytes.
-- propolis:skips RepairStringOrder
SELECT hex(s) FROM in_avro WHERE s > 'a' ORDER BY s LIMIT 1;
-- propolis:skips RepairStringOrder
SELECT id FROM in_avro WHERE s BETWEEN 'a' AND 'z';
-- propolis:skips RepairStringOrder
SELECT DISTINCT hex(max(s) OVER ()) FROM in_avro;
-- propolis:skips RepairStringOrder
SELECT hex(max(s)) FROM in_parquet;

set hive.vectorized.execution.enabled=false;
-- propolis:fires RepairStringOrder
SELECT max(s) FROM unfilled;
-- propolis:fires RepairStringOrder
CREATE TABLE kept AS SELECT max(s) s FROM in_avro;
SELECT hex(s) FROM kept;
-- propolis:fires RepairStringOrder
SELECT hex(max(s)) FROM in_parquet;
-- propolis:fires RepairStringOrder
SELECT hex(max(m)) FROM (SELECT max(s) m FROM texts GROUP BY id) g;
-- propolis:fires RepairStringOrder
SELECT min(s) < max(s) FROM texts;
-- propolis:skips RepairStringOrder
SELECT hex(max(s)), hex(min(lower(s))) FROM texts;

set hive.cbo.enable=false;
SELECT hex(max(s)) FROM in_avro;
