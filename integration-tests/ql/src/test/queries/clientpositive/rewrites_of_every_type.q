-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.force=true;
set hive.stats.autogather=false;
set hive.exec.check.crossproducts=false;

-- U+FF21 is the lesser by its bytes, and U+1F600 as a Java String, which is what Avro gives.
CREATE TABLE t STORED AS AVRO AS
SELECT id, 1 k, decode(unhex(h), 'UTF-8') s, unhex(h) y, array(unhex(h), unhex(h)) ys, map('x', id) m
FROM (SELECT stack(2, 1, 'EFBCA1', 2, 'F09F9880') AS (id, h)) v;

-- propolis:declines ExplodeArrayContainsJoin equal binaries
SELECT count(*) FROM t a JOIN t b ON array_contains(a.ys, b.y);
-- propolis:fires FilterTopRowsByExtremum
SELECT id FROM (SELECT id, rank() OVER (PARTITION BY k ORDER BY s DESC) r FROM t) x WHERE r = 1;
-- propolis:fires ReplaceWholeWindowWithJoin
SELECT id, hex(max(s) OVER (PARTITION BY k)) FROM t;
-- propolis:declines ReplaceWholeWindowWithJoin order the strings
EXPLAIN CBO SELECT id, max(array(s)) OVER (PARTITION BY k) FROM t;
-- propolis:fires ReduceExistenceToExtremum
SELECT id FROM t a WHERE EXISTS (SELECT 1 FROM t b WHERE b.k = a.k AND b.s > a.s);
-- Right: (1, true), (2, false).
-- propolis:fires RepairRepeatedOuterRows
SELECT id, EXISTS (SELECT 1 FROM t b WHERE b.k = a.k AND b.s > a.s) FROM t a;
-- propolis:declines PreAggregateGroupingSets order the strings
EXPLAIN CBO SELECT k, max(s) FROM t GROUP BY ROLLUP (k, id);
set propolis.rules.disabled=FilterTopRowsByExtremum;
-- propolis:fires ReplaceTopRowWithAggregate
SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY k ORDER BY s DESC) r FROM t) x WHERE r = 1;
reset propolis.rules.disabled;

-- The padding of an outer join needs a NULL of each type.
-- propolis:fires SplitDisjunctiveJoin
SELECT a.id, b.id, b.m, b.m again, hex(b.y), size(b.ys), year(b.z), b.nothing, b.months, b.spans.f, year(b.zs[0])
FROM t a LEFT JOIN (
  SELECT *, CAST(concat('202', id, '-06-01') AS TIMESTAMP WITH LOCAL TIME ZONE) z, array(NULL) nothing,
    interval_year_month(concat(id, '-1')) months, named_struct('f', interval_year_month(concat(id, '-2'))) spans,
    array(CAST(concat('201', id, '-06-01') AS TIMESTAMP WITH LOCAL TIME ZONE)) zs
  FROM t) b
ON a.id = b.id + 1 OR a.k = b.id + 5;

-- Integers against decimals, and the ends of BIGINT. Right: 1, 2, 3, 4.
CREATE TABLE points (id INT, x BIGINT);
INSERT INTO points VALUES (1, 5), (2, 1700000000000000005), (3, 9223372036854775807), (4, -9223372036854775807 - 1), (5, 11);
CREATE TABLE ranges (lo DECIMAL(20, 0), hi DECIMAL(20, 0));
INSERT INTO ranges VALUES (0, 10), (1700000000000000000, 1700000000000000010), (9223372036854775807, 9223372036854775808),
  (-9223372036854775809, -9223372036854775800);
-- propolis:fires BinRangeJoin
SELECT id FROM points LEFT SEMI JOIN ranges ON x >= lo AND x <= hi;
-- propolis:fires BinRangeJoin
SELECT id FROM points LEFT SEMI JOIN (SELECT lo, hi + 0.25 hi FROM ranges) r ON x >= lo AND x <= hi;

-- In row mode, the result of one MAX reaches the next as a Java String, whatever the format.
CREATE TABLE o STORED AS ORC AS SELECT id, k, s FROM t;
set hive.vectorized.execution.enabled=false;
-- propolis:fires PreAggregateGroupingSets
SELECT k, hex(max(s)) FROM o GROUP BY k, id GROUPING SETS ((k), (k, id));
