--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;
set hive.query.timeout.seconds=120;

-- The plan is Hive's own, and stock Hive never finishes it. Right: false five times.
SELECT coalesce(v, -1) = 16 FROM a;

-- The repaired plan has the coalesce in a projection. Right: 1, 2, 3.
-- propolis:except 4.0.1 its rules do not loop
-- propolis:fires EndlessPushDown
SELECT id FROM a WHERE k IN (
  SELECT b.k FROM b WHERE b.k = a.k AND (coalesce(a.v, -1) = 16 OR b.id <> 7) ORDER BY b.k LIMIT 2);

-- Stock Hive derives the same filter on a CHAR for ever. Right: 1 with 1.
CREATE TABLE coded (k INT, v INT, c CHAR(4)) STORED AS ORC;
INSERT INTO coded VALUES (1, 2, 'a'), (2, 2, 'full'), (3, 3, 'abc'), (4, NULL, NULL);
SELECT x.k, y.k FROM coded x LEFT JOIN coded y ON x.c = y.c AND y.c BETWEEN 'a' AND 'full'
WHERE ((x.c = 'full' AND y.c IN ('a', 'abc', 'ab')) OR (x.c = 'a' AND y.v BETWEEN 2 AND 3)) AND x.c IN ('abc', 'a', 'abc');
