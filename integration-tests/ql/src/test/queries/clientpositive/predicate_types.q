-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.force=true;
set propolis.rules.disabled=all;
set propolis.rules.enabled=predicate,not-null,semi-join;
set hive.exec.check.crossproducts=false;

CREATE TABLE t (id INT, x TINYINT, y TINYINT, big DECIMAL(38,0), d DECIMAL(4,1), c CHAR(3), w VARCHAR(3), s STRING, ts TIMESTAMP)
STORED AS PARQUET;
INSERT INTO t VALUES
  (1, 5, 0, 99999999999999999999999999999999999999, 2.5, 'a', 'a ', concat('', decode(unhex('EFBFBD'), 'UTF-8')), '2024-03-01 23:59:59.5'),
  (2, 0, 5, 1, -2.5, 'a b', 'abc', decode(unhex('F09F9880'), 'UTF-8'), '2024-03-02 00:00:00'),
  (3, 127, NULL, 2, 3.0, 'b', 'a', 'abcd', '2024-03-10 02:30:00'),
  (4, -128, 1, NULL, NULL, NULL, NULL, NULL, NULL);
CREATE TABLE avro STORED AS AVRO AS SELECT id, d, c, w, s, ts FROM t;

-- The list holds the columns. Right: 1, 2.
set hive.optimize.transform.in.maxnodes=1;
-- propolis:skips UnwrapComparison
SELECT id FROM t WHERE 5 IN (x, y);
reset hive.optimize.transform.in.maxnodes;

-- A chain of additions wraps like one. Right: 1, 3, 4.
-- propolis:fires UnwrapComparison
SELECT id FROM t WHERE x + 100Y + 100Y - 73Y < -1Y OR x + 1Y - 2Y + 3Y - 4Y = 126Y;

-- Integers against decimals, and days of timestamps, as Parquet and Avro filter them.
-- propolis:fires UnwrapComparison
SELECT 'a', id FROM t WHERE x > -0.5 AND id + 1 <= 3.5
UNION ALL SELECT 'b', id FROM t WHERE id NOT BETWEEN 1.5 AND 3.0
UNION ALL SELECT 'c', id FROM t WHERE CAST(d AS DECIMAL(10,3)) >= -2.499
UNION ALL SELECT 'd', id FROM avro WHERE CAST(d AS DECIMAL(10,3)) < 2.501
UNION ALL SELECT 'e', id FROM t WHERE to_date(ts) = '2024-03-01'
UNION ALL SELECT 'f', id FROM avro WHERE to_date(ts) > '2024-03-01'
UNION ALL SELECT 'g', id FROM t WHERE substr(s, 1, 2) <> 'ab';

-- A day in a zone does not always start when it does in the column.
-- propolis:skips UnwrapComparison
EXPLAIN CBO SELECT id FROM t WHERE to_date(CAST(ts AS TIMESTAMP WITH LOCAL TIME ZONE)) = '2024-03-10';

-- Bounds that the other column's type cannot hold.
-- propolis:fires InferInequalityAcrossJoin
SELECT 'a', l.id, r.id FROM t l JOIN t r ON l.big > r.big WHERE r.big > 0.5
UNION ALL SELECT 'b', l.id, r.id FROM t l JOIN t r ON l.id > r.d WHERE r.d >= -2.5
UNION ALL SELECT 'c', l.id, r.id FROM t l JOIN avro r ON l.w < r.s WHERE r.s <= 'abcd'
UNION ALL SELECT 'd', l.id, r.id FROM t l JOIN avro r ON l.w >= r.w WHERE r.w > 'a';

-- Padding counts in VARCHAR, and not in CHAR.
-- propolis:fires DeriveFilterFromDisjunction
SELECT 'a', l.id, r.id FROM t l JOIN avro r ON l.c = r.c WHERE (l.c = 'a' AND l.id <= r.id) OR (l.c = 'b  ' AND l.id > r.d - 1)
UNION ALL SELECT 'b', l.id, r.id FROM t l JOIN avro r ON l.w = r.w WHERE (r.w = 'a ' AND l.id <= r.id) OR (r.w = 'abc' AND l.id > r.d)
UNION ALL SELECT 'c', l.id, r.id FROM t l JOIN avro r ON l.id = r.id WHERE if(l.x > 0, r.c, l.c) = 'a'
UNION ALL SELECT 'd', l.id, r.id FROM t l LEFT JOIN avro r ON l.id = r.id + 1 WHERE coalesce(r.c, CAST('b' AS CHAR(3))) = 'b';

-- Keys of one type against another.
-- propolis:fires PushSemiJoinBelowAggregate
SELECT 'a', n FROM (SELECT c, sum(id) n FROM t GROUP BY c) g WHERE c IN (SELECT w FROM avro)
UNION ALL SELECT 'b', n FROM (SELECT d, sum(id) n FROM avro GROUP BY d) g WHERE d IN (SELECT id FROM t)
UNION ALL SELECT 'c', n FROM (SELECT z, sum(id) n FROM (SELECT CAST(ts AS TIMESTAMP WITH LOCAL TIME ZONE) z, id FROM t) u GROUP BY z) g
WHERE z IN (SELECT CAST(ts AS TIMESTAMP WITH LOCAL TIME ZONE) FROM avro WHERE id > 1);

-- propolis:fires InferNotNullFromAggregate
SELECT max(r.c), min(r.w), count(r.ts), sum(r.d) FROM avro l LEFT JOIN t r ON l.id = r.id + 1;

-- MAX orders the strings of Avro by UTF-16, and a filter may by UTF-8.
-- propolis:skips PushHavingOnExtremum
SELECT hex(max(s)) FROM avro HAVING max(s) > decode(unhex('EFBFBE'), 'UTF-8');
-- propolis:fires PushHavingOnExtremum
SELECT hex(max(s)) FROM avro HAVING max(s) > 'abcd';
