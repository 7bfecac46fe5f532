--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
-- Fuzzer shape: JOIN_GRAPH
set propolis.force=true;
set propolis.rules.disabled=all;
set propolis.rules.enabled=JoinByFlatTable;
set hive.auto.convert.join=true;

CREATE TABLE kinds STORED AS ORC AS
SELECT id, k, CAST(k / 8 AS DECIMAL(7, 3)) d, CAST(k / 8 AS DECIMAL(12, 4)) finer, CAST(k * 1234567890123456789012.5 AS DECIMAL(30, 4)) w,
       CAST(k / 4 AS DOUBLE) f, CAST(k AS STRING) s, CAST(k AS CHAR(3)) c, CAST(k AS CHAR(5)) longer, CAST(CAST(k AS STRING) AS BINARY) bin,
       k > 1 yes, date_add(DATE '1969-12-30', k) day, CAST(concat('1969-12-31 23:59:1', k, '.000000001') AS TIMESTAMP) ts,
       array(k, v) list, named_struct('k', k, 's', CAST(v AS STRING)) pair, map(id, v) entries
FROM a;

-- Each kind, with repeated and NULL keys.
-- propolis:fires JoinByFlatTable
SELECT a.id, b.id FROM a JOIN b ON a.k = b.k;
-- propolis:fires JoinByFlatTable
SELECT a.id, b.id, b.k FROM a LEFT JOIN b ON a.k = b.k;
-- propolis:fires JoinByFlatTable
SELECT a.id, a.k, b.id FROM a RIGHT JOIN b ON a.k = b.k;
-- propolis:fires JoinByFlatTable
SELECT id FROM a WHERE k IN (SELECT k FROM b);
-- propolis:fires JoinByFlatTable
SELECT id FROM a WHERE NOT EXISTS (SELECT 1 FROM b WHERE a.k = b.k);
-- propolis:fires JoinByFlatTable
SELECT a.id, b.id FROM a JOIN b ON a.k <=> b.k;
-- propolis:fires JoinByFlatTable
SELECT a.id, b.id FROM a LEFT JOIN b ON a.k = b.k AND a.v <=> b.v;

-- Conditions beside the keys.
-- propolis:fires JoinByFlatTable
SELECT a.id, b.id FROM a JOIN b ON a.k = b.k AND a.id <= b.id;
-- propolis:fires JoinByFlatTable
SELECT a.id, b.id FROM a LEFT JOIN b ON a.k = b.k AND a.id < b.id;
-- propolis:fires JoinByFlatTable
SELECT a.id, b.id FROM a LEFT JOIN b ON a.k = b.k AND a.v > 10;
-- propolis:fires JoinByFlatTable
SELECT id FROM a WHERE EXISTS (SELECT 1 FROM b WHERE a.k = b.k AND a.id < b.id);
-- propolis:fires JoinByFlatTable
SELECT id FROM a WHERE NOT EXISTS (SELECT 1 FROM b WHERE a.k = b.k AND a.id < b.id);

-- Every type as a key and as a column.
-- propolis:fires JoinByFlatTable
SELECT x.id, y.* FROM kinds x LEFT JOIN kinds y ON x.d = y.d AND x.w = y.w AND x.s = y.s AND x.c = y.c AND x.bin = y.bin AND x.yes = y.yes AND x.day = y.day AND x.ts = y.ts;
-- propolis:fires JoinByFlatTable
SELECT x.d, y.finer, x.c, y.longer FROM kinds x JOIN kinds y ON x.d = y.finer AND x.c = y.longer;
-- propolis:fires JoinByFlatTable
SELECT x.id, y.id, y.f FROM kinds x LEFT JOIN kinds y ON x.f = y.f AND x.list <=> y.list;

-- Empty inputs, and unions.
-- propolis:fires JoinByFlatTable
SELECT a.id, e.id FROM a LEFT JOIN e ON a.k = e.k;
-- propolis:fires JoinByFlatTable
SELECT count(*) FROM a JOIN e ON a.k = e.k;
-- propolis:fires JoinByFlatTable
SELECT x.id, y.id FROM (SELECT id, k FROM a UNION ALL SELECT id, v FROM b) x LEFT JOIN (SELECT id, k FROM b UNION ALL SELECT id, v FROM a) y ON x.k = y.k;

CREATE TABLE written (x INT, y INT) STORED AS ORC;
-- propolis:fires JoinByFlatTable
INSERT OVERWRITE TABLE written SELECT a.id, b.id FROM a JOIN b ON a.k = b.k WHERE rand() < 2;
-- Right: 1 and 2 each with 1 and 2, and 3 with 3.
SELECT * FROM written;

set hive.cbo.enable=false;
-- propolis:fires JoinByFlatTable
SELECT a.id, b.id FROM a LEFT JOIN b ON a.k = b.k AND a.v > 10 AND b.v IS NULL;
-- propolis:fires JoinByFlatTable
SELECT x.id, y.id FROM kinds x JOIN kinds y ON x.d = y.finer;
-- propolis:fires JoinByFlatTable
SELECT x.id, x.d FROM kinds x LEFT SEMI JOIN kinds y ON x.finer = y.d AND x.longer = y.c;
set hive.cbo.enable=true;

set hive.vectorized.execution.enabled=false;
-- propolis:fires JoinByFlatTable
SELECT x.pair, y.* FROM kinds x LEFT JOIN kinds y ON x.s = y.s AND x.id < y.id;
-- propolis:fires JoinByFlatTable
SELECT id FROM a WHERE EXISTS (SELECT 1 FROM b WHERE a.k = b.k AND a.id < b.id);
set hive.vectorized.execution.enabled=true;

-- Vectorized arithmetic keeps 64 bits until a shuffle, and so do these rows.
-- propolis:fires JoinByFlatTable
SELECT sum(x.n + b.id) FROM (SELECT k, CAST(v AS TINYINT) * 100Y n FROM a) x JOIN b ON x.k = b.k;

-- A chain of joins, and one in a reducer.
-- propolis:fires JoinByFlatTable
SELECT a.id, b.id, t.d * 2 FROM a JOIN b ON a.k = b.k JOIN kinds t ON a.id = t.id;
-- propolis:fires JoinByFlatTable
SELECT g.k, g.n, b.id FROM (SELECT k, count(*) n FROM a GROUP BY k) g LEFT JOIN b ON g.n = b.k;

-- The broadcast still prunes partitions.
CREATE TABLE parted (id INT) PARTITIONED BY (k INT) STORED AS ORC;
INSERT INTO parted SELECT id, k FROM a WHERE k IS NOT NULL;
-- propolis:fires JoinByFlatTable
SELECT p.id, b.id FROM parted p JOIN b ON p.k = b.k WHERE b.v = 30;
set hive.explain.user=true;
EXPLAIN SELECT p.id, b.id FROM parted p JOIN b ON p.k = b.k WHERE b.v = 30;

-- No table fits.
set hive.map.aggr.hash.percentmemory=0;
-- propolis:fires JoinByFlatTable
SELECT a.id, b.id, t.d * 2 FROM a LEFT JOIN b ON a.k = b.k AND a.id < b.id JOIN kinds t ON a.id = t.id;

-- A streamed key of longs is an output too, and the other key has another scale. Right: 10.50 and 11.50.
set hive.vectorized.execution.enabled=true;
set hive.cbo.enable=true;
set hive.map.aggr.hash.percentmemory=0.5;
CREATE TABLE coarse STORED AS ORC AS SELECT CAST(i % 3 + 10.5 AS DECIMAL(16, 2)) d, i n FROM (SELECT posexplode(split(space(2999), ' ')) AS (i, v)) x;
CREATE TABLE fine STORED AS ORC AS SELECT CAST(10.5 AS DECIMAL(38, 18)) d, CAST(10.5 AS DECIMAL(12, 4)) e, 1 n;
-- propolis:fires JoinByFlatTable
SELECT f.d, g.n FROM coarse f JOIN fine g ON f.d = g.d WHERE f.n < 4;
-- propolis:fires JoinByFlatTable
SELECT sum(f.d), count(g.n) FROM coarse f LEFT JOIN fine g ON f.d = g.d;
-- propolis:fires JoinByFlatTable
SELECT f.d, f.d + 1 FROM coarse f LEFT JOIN fine g ON f.d = g.e WHERE f.n < 1 AND (g.n IS NULL OR g.n = 1);

-- Computed columns are streamed, and the vertex stays vectorized.
CREATE VIEW computed AS SELECT f.s, f.e, g.n FROM (SELECT n, upper(CAST(n AS STRING)) s, d + d e FROM coarse WHERE n < 2) f LEFT JOIN fine g ON f.n = g.n;
-- propolis:fires JoinByFlatTable
EXPLAIN VECTORIZATION ONLY SUMMARY SELECT * FROM computed;
-- propolis:fires JoinByFlatTable
SELECT * FROM computed;
