--! qt:dataset:a
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=ExpandTupleList,repair;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

CREATE TABLE coded (id INT, c CHAR(4), w VARCHAR(4), s STRING, f DOUBLE) STORED AS ORC;
INSERT INTO coded VALUES (1, 'a', 'a', 'a', 1), (1, 'a', 'a', 'a', 1), (2, 'b ', 'b ', 'b', 2), (3, NULL, 'c', NULL, 3),
  (NULL, 'a', NULL, 'a', NULL), (4, 'long', 'long', 'long', 4), (5, '', '', '', 5);

-- propolis:fires ExpandTupleList
EXPLAIN CBO SELECT id FROM coded WHERE (c = 'a' AND id = 1) OR (c = 'b' AND id = 2);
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

-- propolis:declines ExpandTupleList floating-point
EXPLAIN CBO SELECT id FROM coded WHERE (c = 'a' AND f = 1D) OR (c = 'b' AND f = 2D);
-- Hive vectorizes these, and a value must stay FALSE or NULL as it is.
-- propolis:skips ExpandTupleList
EXPLAIN VECTORIZATION ONLY SUMMARY SELECT count(*) FROM coded WHERE (c, id) IN (('a', 1), ('b', 2));
-- propolis:skips ExpandTupleList
EXPLAIN CBO SELECT (c = 'a' AND id = 1) OR (c = 'b' AND id = 2) FROM coded;

set propolis.force=false;
set hive.vectorized.execution.enabled=false;
-- propolis:declines ExpandTupleList does not vectorize
EXPLAIN CBO SELECT id FROM coded WHERE (c = 'a' AND id = 1) OR (c = 'b' AND id = 2);
set hive.vectorized.execution.enabled=true;
-- propolis:declines ExpandTupleList is long
EXPLAIN CBO SELECT id FROM coded WHERE (c = 'a' AND id = 1) OR (c = 'b' AND id = 2) OR (c = 'c' AND id = 3) OR (c = 'd' AND id = 4) OR (c = 'e' AND id = 5) OR (c = 'f' AND id = 6) OR (c = 'g' AND id = 7) OR (c = 'h' AND id = 8) OR
  (c = 'i' AND id = 9) OR (c = 'j' AND id = 10) OR (c = 'k' AND id = 11) OR (c = 'l' AND id = 12) OR (c = 'm' AND id = 13) OR (c = 'n' AND id = 14) OR (c = 'o' AND id = 15) OR (c = 'p' AND id = 16) OR (c = 'q' AND id = 17) OR (c = 'r' AND id = 18) OR (c = 's' AND id = 19) OR
  (c = 't' AND id = 20) OR (c = 'u' AND id = 21) OR (c = 'v' AND id = 22) OR (c = 'w' AND id = 23) OR (c = 'x' AND id = 24) OR (c = 'y' AND id = 25) OR (c = 'z' AND id = 26);

TRUNCATE TABLE coded;
-- propolis:fires ExpandTupleList
SELECT id FROM coded WHERE (c = 'a' AND id = 1) OR (c = 'b' AND id = 2);

DROP TABLE coded;
