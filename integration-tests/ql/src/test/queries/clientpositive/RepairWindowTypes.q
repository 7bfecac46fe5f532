-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;

CREATE TABLE t (v INT) STORED AS ORC;
INSERT INTO t VALUES (1), (2), (2), (NULL);
CREATE TABLE nothing LIKE t;

-- Right: 1, 2, 3, 4, twice.
-- propolis:repairs RepairWindowTypes
SELECT row_number() OVER (ORDER BY NULL) FROM t;
-- propolis:fires RepairWindowTypes
SELECT row_number() OVER (ORDER BY INTERVAL '1' DAY) FROM t;
-- Right: 1 for 1, 5 for the others.
-- propolis:fires RepairWindowTypes
SELECT v, sum(v) OVER (PARTITION BY NULL ORDER BY v) FROM t;
-- Right: 1 for 1, 2 for 2, 4 for NULL.
-- propolis:fires RepairWindowTypes
SELECT v, rank() OVER (PARTITION BY array(1) ORDER BY v) FROM t;
-- Right: (1, NULL), (2, 1), (2, 2), (NULL, 2).
-- propolis:fires RepairWindowTypes
SELECT v, lag(v, 1, NULL) OVER (ORDER BY v) FROM t;
-- Right: (1, 0.5), (2, 1), (2, 2), (NULL, 2).
-- propolis:fires RepairWindowTypes
SELECT v, lag(CAST(v AS DOUBLE), 1, 0.5D) OVER (ORDER BY v) FROM t;
-- A computed default, which CBO would make a column. Right: (1, -1), (2, 1), (2, 2), (NULL, 2).
set hive.cbo.enable=false;
-- propolis:fires RepairWindowTypes
SELECT v, lag(v, 1, -v) OVER (ORDER BY v) FROM t;
set hive.cbo.enable=true;
-- Right: 1, 2, 3, 4.
-- propolis:fires RepairWindowTypes
INSERT INTO nothing SELECT row_number() OVER (ORDER BY NULL) FROM t;
SELECT * FROM nothing;
TRUNCATE TABLE nothing;
-- propolis:fires RepairWindowTypes
SELECT row_number() OVER (ORDER BY NULL) FROM nothing;
-- Right: 2 for the minute that is there twice, and 1 for the others.
-- propolis:repairs RepairWindowTypes
SELECT ts, count(*) OVER (ORDER BY ts RANGE 10 PRECEDING) FROM (SELECT CAST(concat('2020-01-01 00:0', nvl(v, 9), ':00') AS TIMESTAMP) ts FROM t) s;

-- Constants that the vectorized operator takes.
-- propolis:skips RepairWindowTypes
SELECT row_number() OVER (PARTITION BY 'a' ORDER BY INTERVAL '1' MONTH) FROM t;
-- propolis:skips RepairWindowTypes
SELECT v, lag(v, 1, 7) OVER (ORDER BY v) FROM t;
