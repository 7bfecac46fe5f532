--! qt:dataset:a,typed
-- SORT_QUERY_RESULTS
-- Fuzzer shape: WRAPPED_COMPARISON
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=UnwrapComparison;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

CREATE TABLE moments STORED AS ORC AS
SELECT id, CAST(t AS TIMESTAMP) ts, CAST(t AS DATE) d, t FROM (
  SELECT stack(5, 1, '2019-12-31 23:59:59.999999999', 2, '2020-01-01 00:00:00',
  3, '2020-01-01 23:59:59.999999999', 4, '2021-01-01 00:00:00', 5, NULL) AS (id, t)) v;

-- propolis:fires UnwrapComparison
SELECT id FROM moments WHERE to_date(ts) IN ('2019-12-31', '2020-01-01');
-- propolis:fires UnwrapComparison
SELECT id FROM moments WHERE year(ts) <> 2020 OR d > TIMESTAMP '2019-12-31 00:00:01';
-- propolis:fires UnwrapComparison
SELECT id FROM moments WHERE substr(t, 1, 4) = '2020' AND CAST(id AS STRING) <> '2';
-- Sums wrap around.
-- propolis:fires UnwrapComparison
SELECT id FROM typed WHERE n + 1 > 4 OR big + 1 < 0;
-- propolis:fires UnwrapComparison
SELECT id FROM typed WHERE n - 1 > 5 AND CAST(price AS DECIMAL(12, 4)) >= 10000.2499;

DROP TABLE moments;

-- The value is still evaluated once, so rand() is no obstacle.
SELECT id FROM a WHERE CAST(CAST(k + rand() / 2 AS INT) AS BIGINT) = 1;

-- Without statistics, the new condition could mislead the ordering of joins.
set propolis.force=false;

-- A range up to the end of BIGINT, which Hive must not list value by value. Right: 6, in each of the three.
set hive.stats.fetch.column.stats=true;
set hive.fetch.task.conversion=none;
CREATE TABLE longs (n BIGINT) STORED AS ORC;
INSERT INTO longs VALUES (-9223372036854775807), (-3), (0), (0), (5), (7), (NULL), (9223372036854775807);
-- propolis:fires UnwrapComparison
SELECT count(*) FROM longs WHERE n - 1 <= 10;
-- propolis:fires UnwrapComparison
SELECT count(*) + 1 FROM longs WHERE n + 1 >= -5;
-- propolis:fires UnwrapComparison
SELECT count(*) FROM longs WHERE CAST(n AS DECIMAL(38,0)) BETWEEN -5 AND 100000000000000000000;
DROP TABLE longs;
