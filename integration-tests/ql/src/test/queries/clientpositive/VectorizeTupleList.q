-- SORT_QUERY_RESULTS
-- Fuzzer shape: TUPLE_LIST
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=VectorizeTupleList,RunFunctionsOnBatches,AggregateInBuckets,repair;
set propolis.force=true;
set hive.fetch.task.conversion=none;
set hive.stats.column.autogather=false;

CREATE TABLE coded (id INT, c CHAR(4), w VARCHAR(4), s STRING, day DATE, m DECIMAL(9, 2)) STORED AS ORC;
INSERT INTO coded VALUES (1, 'a', 'a', 'a', '2026-01-01', 1.5), (1, 'a', 'a', 'a', '2026-01-02', 1.5), (2, 'b ', 'b ', 'b', '2026-01-02', 2),
  (3, NULL, 'c', NULL, NULL, NULL), (NULL, 'a', NULL, 'a', '2026-01-01', 2), (4, 'long', 'long', 'long', NULL, 0), (5, '', '', '', NULL, 2);

-- propolis:fires VectorizeTupleList
EXPLAIN VECTORIZATION ONLY EXPRESSION SELECT id FROM coded WHERE (c = 'a' AND id = 1) OR (c = 'b' AND id = 2);

-- Trailing spaces count for a VARCHAR alone. Right: 1, 1, 2, 5; then 1, 1, 3; then 1, 1, 4.
-- propolis:fires VectorizeTupleList
SELECT id FROM coded WHERE (c = 'a' AND id = 1) OR (c = 'b' AND id = 2) OR (c = '' AND id = 5);
-- propolis:fires VectorizeTupleList
SELECT id FROM coded WHERE (w = CAST('a' AS VARCHAR(4)) AND id = 1) OR (w = CAST('b' AS VARCHAR(4)) AND id = 2)
  OR (w = CAST('c' AS VARCHAR(4)) AND id = 3);
-- propolis:fires VectorizeTupleList
SELECT id FROM coded WHERE (c = 'a ' AND s = 'a' AND id = 1) OR (c = 'long' AND s = 'long' AND id = 4);

-- Decimals, which ORC hands over as longs, read and computed. Right: 1, 1, 2; then the same.
-- propolis:fires VectorizeTupleList
SELECT id FROM coded WHERE (m, id) IN ((1.5, 1), (2.0, 2));
set hive.cbo.enable=false;
-- propolis:fires VectorizeTupleList
SELECT id FROM coded WHERE struct(id, m + m) IN (struct(1, CAST(3 AS DECIMAL(10, 2))), struct(2, CAST(4 AS DECIMAL(10, 2))));

-- Two lists on the same fields stay two.
-- propolis:fires VectorizeTupleList
SELECT s, count(if(struct(day, id) IN (struct(DATE '2026-01-01', 1), struct(DATE '2026-01-03', 2)), 1, NULL)),
  count(if(struct(day, id) IN (struct(DATE '2026-01-02', 1), struct(DATE '2026-01-02', 2)), 1, NULL))
FROM coded GROUP BY s;
set hive.cbo.enable=true;

-- Without its shortcut, the list goes through the adaptor. Right: 1, 1, 2.
set propolis.rules.enabled=VectorizeTupleList;
-- propolis:fires VectorizeTupleList
SELECT id FROM coded WHERE (c = 'a' AND id = 1) OR (c = 'b' AND id = 2);

-- The vertex is in row mode for another reason. Right: the same.
-- propolis:fires VectorizeTupleList
SELECT id FROM coded WHERE ((c = 'a' AND id = 1) OR (c = 'b' AND id = 2)) AND length(INPUT__FILE__NAME) > 0;

-- A changed plan keeps the rows of a list that the rule leaves alone. Right: a 2, b 1.
set propolis.rules.enabled=AggregateInBuckets;
-- propolis:fires AggregateInBuckets
SELECT s, count(*) FROM coded WHERE (c = 'a' AND id = 1) OR (c = 'b' AND id = 2) GROUP BY s;
