--! qt:dataset:a,b,large
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=DeriveFilterFromDisjunction;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- propolis:fires DeriveFilterFromDisjunction
EXPLAIN CBO SELECT a.id FROM a JOIN b ON a.id = b.id WHERE (a.k = 1 AND a.v <= b.v) OR (a.k = 2 AND a.v > b.v);
-- propolis:fires DeriveFilterFromDisjunction
EXPLAIN CBO SELECT a.id FROM a FULL JOIN b ON a.id = b.id WHERE coalesce(a.id, b.id) > 3;
-- propolis:fires DeriveFilterFromDisjunction
SELECT a.id, b.id FROM a FULL JOIN b ON a.k = b.k WHERE coalesce(a.k, b.k) IN (2, 3);
-- propolis:fires DeriveFilterFromDisjunction
SELECT a.id, b.id FROM a JOIN b ON a.k = b.k
  WHERE CASE WHEN a.id = 1 THEN b.v WHEN a.id = 3 THEN b.v + 1 END > 5;
-- Dropping b.id = 2 would pad its partner, which would then pass.
-- propolis:fires DeriveFilterFromDisjunction
SELECT a.id, b.id FROM a LEFT JOIN b ON a.id = b.id
  WHERE (a.k = 1 AND (b.id IS NULL OR b.id + a.v = 11)) OR (a.k = 3 AND b.id IS NULL);
-- ON says nothing about the preserved side.
-- propolis:fires DeriveFilterFromDisjunction
SELECT a.id, b.id FROM a LEFT JOIN b
  ON a.id = b.id AND ((a.k = 1 AND b.v = 10 AND a.v <= b.v) OR (a.k = 2 AND b.v = 30));
-- propolis:fires DeriveFilterFromDisjunction
SELECT k, count(*) FROM a GROUP BY k HAVING (k = 1 AND sum(v) > count(*)) OR (k = 3 AND sum(v) < count(*));

-- propolis:skips DeriveFilterFromDisjunction
EXPLAIN CBO SELECT a.id FROM a JOIN b ON a.id = b.id WHERE (a.k = 1 AND a.v <= b.v) OR a.v > b.v;
-- propolis:skips DeriveFilterFromDisjunction
EXPLAIN CBO SELECT a.id FROM a JOIN b ON a.id = b.id WHERE (a.k = 1 AND b.v < rand()) OR (a.k = 2 AND a.v > b.v);

set propolis.force=false;
-- propolis:fires DeriveFilterFromDisjunction
EXPLAIN CBO SELECT x.id FROM large x JOIN large y ON x.id = y.id AND ((x.k = 1 AND x.v < y.v) OR (x.k = 2 AND x.v > y.v));
-- propolis:declines DeriveFilterFromDisjunction keep most rows
EXPLAIN CBO SELECT x.id FROM large x JOIN large y ON x.id = y.id AND ((x.g = 1 AND x.v < y.v) OR (x.g = 2 AND x.v > y.v));
-- propolis:declines DeriveFilterFromDisjunction joins
EXPLAIN CBO SELECT x.id FROM large x JOIN large y ON x.id = y.id AND ((x.k = 1 AND x.v < y.v) OR (x.k = 2 AND x.v > y.v))
JOIN a ON a.id = x.id JOIN b ON b.id = x.id JOIN b c ON c.k = y.k;
set hive.stats.fetch.column.stats=false;
-- propolis:declines DeriveFilterFromDisjunction statistics are missing or guessed
EXPLAIN CBO SELECT x.id FROM large x JOIN large y ON x.id = y.id AND ((x.k = 1 AND x.v < y.v) OR (x.k = 2 AND x.v > y.v));
