--! qt:dataset:a,b,e,large
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=BypassNullJoinKeys;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- propolis:fires BypassNullJoinKeys
EXPLAIN CBO SELECT a.id, b.id FROM a LEFT JOIN b ON a.k = b.k;
-- propolis:fires BypassNullJoinKeys
SELECT a.id, b.id FROM a FULL JOIN b ON a.k = b.k AND a.v = b.v;
-- propolis:fires BypassNullJoinKeys
SELECT a.id, b.id, e.id FROM b RIGHT JOIN a ON a.k + 1 = b.k LEFT JOIN e ON a.v = e.v;
-- propolis:fires BypassNullJoinKeys
SELECT id FROM a WHERE NOT EXISTS (SELECT 1 FROM b WHERE b.k = a.k);

-- propolis:skips BypassNullJoinKeys
EXPLAIN CBO SELECT a.id, b.id FROM a LEFT JOIN b ON a.k <=> b.k;
-- propolis:skips BypassNullJoinKeys
EXPLAIN CBO SELECT a.id, b.id FROM a LEFT JOIN b ON coalesce(a.k, 0) = b.k;
-- propolis:declines BypassNullJoinKeys may differ
EXPLAIN CBO SELECT x.r, b.id FROM (SELECT k, rand() r FROM a) x LEFT JOIN b ON x.k = b.k;

-- A cross product is not computed twice.
-- propolis:skips BypassNullJoinKeys
EXPLAIN CBO SELECT x.k, e.v FROM (SELECT a.k, b.id FROM a JOIN b ON a.v < b.v) x LEFT JOIN e ON x.k = e.k AND x.id = e.id;
-- A null-safe join below is no cross product.
-- propolis:fires BypassNullJoinKeys
SELECT x.k, x.id, e.v FROM (SELECT a.k, b.id FROM a JOIN b ON a.v <=> b.v) x LEFT JOIN e ON x.k = e.k AND x.id = e.id;
-- Under grouping sets a key can be NULL although its type says otherwise.
CREATE TABLE required (k INT NOT NULL DISABLE RELY);
INSERT INTO required VALUES (1), (7);
SELECT r.k, b.id FROM (SELECT k FROM required GROUP BY ROLLUP (k)) r LEFT JOIN b ON r.k = b.k;
DROP TABLE required;

set propolis.force=false;
CREATE TABLE sparse (id INT, k INT) STORED AS ORC;
ALTER TABLE sparse UPDATE STATISTICS SET ('numRows' = '10000000');
ALTER TABLE sparse UPDATE STATISTICS FOR COLUMN k SET ('numDVs' = '1000', 'numNulls' = '9000000');
-- propolis:fires BypassNullJoinKeys
EXPLAIN CBO SELECT s.id, l.v FROM sparse s LEFT JOIN large l ON s.k = l.id;
-- propolis:declines BypassNullJoinKeys few keys are NULL
EXPLAIN CBO SELECT s.id, l.v FROM large s LEFT JOIN large l ON s.k = l.id;
set hive.auto.convert.join=true;
-- propolis:declines BypassNullJoinKeys does not shuffle
EXPLAIN CBO SELECT s.id, b.v FROM sparse s LEFT JOIN b ON s.k = b.id;
set hive.stats.fetch.column.stats=false;
-- propolis:declines BypassNullJoinKeys statistics are missing or guessed
EXPLAIN CBO SELECT s.id, l.v FROM sparse s LEFT JOIN large l ON s.k = l.id;
DROP TABLE sparse;
