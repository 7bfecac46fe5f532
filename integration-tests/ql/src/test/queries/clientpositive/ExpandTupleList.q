--! qt:dataset:a
-- SORT_QUERY_RESULTS
-- Fuzzer shape: TUPLE_LIST
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=ExpandTupleList,repair;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

CREATE TABLE coded (id INT, c CHAR(4), w VARCHAR(4), s STRING, f DOUBLE) STORED AS ORC;
INSERT INTO coded VALUES (1, 'a', 'a', 'a', 1), (1, 'a', 'a', 'a', 1), (2, 'b ', 'b ', 'b', 2), (3, NULL, 'c', NULL, 3),
  (NULL, 'a', NULL, 'a', NULL), (4, 'long', 'long', 'long', 4), (5, '', '', '', 5);

-- propolis:fires ExpandTupleList
EXPLAIN VECTORIZATION ONLY SUMMARY SELECT count(*) FROM coded WHERE (c = 'a' AND id = 1) OR (c = 'b' AND id = 2);

-- Trailing spaces count for a VARCHAR alone. Right: 1, 1, 2, 5; then 1, 1, 3; then 1, 1, 4.
-- propolis:fires ExpandTupleList
SELECT id FROM coded WHERE (c = 'a' AND id = 1) OR (c = 'b' AND id = 2) OR (c = '' AND id = 5);
-- propolis:fires ExpandTupleList
SELECT id FROM coded WHERE (w = CAST('a' AS VARCHAR(4)) AND id = 1) OR (w = CAST('b' AS VARCHAR(4)) AND id = 2)
  OR (w = CAST('c' AS VARCHAR(4)) AND id = 3);
-- propolis:fires ExpandTupleList
SELECT id FROM coded WHERE (c = 'a ' AND s = 'a' AND id = 1) OR (c = 'long' AND s = 'long' AND id = 4);

-- Hive vectorizes these, and a value must stay FALSE or NULL as it is.
-- propolis:skips ExpandTupleList
EXPLAIN VECTORIZATION ONLY SUMMARY SELECT count(*) FROM coded WHERE (c, id) IN (('a', 1), ('b', 2));

set propolis.force=false;
set hive.vectorized.execution.enabled=true;

TRUNCATE TABLE coded;
-- propolis:fires ExpandTupleList
SELECT id FROM coded WHERE (c = 'a' AND id = 1) OR (c = 'b' AND id = 2);

DROP TABLE coded;
