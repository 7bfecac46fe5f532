--! qt:dataset:a,b,typed,large
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=InferInequalityAcrossJoin;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- propolis:fires InferInequalityAcrossJoin
EXPLAIN CBO SELECT a.id FROM a JOIN b ON a.v > b.v WHERE b.v > 25;
-- propolis:fires InferInequalityAcrossJoin
SELECT a.id, b.id FROM a JOIN b ON a.id BETWEEN b.k AND b.id WHERE a.id IN (2, 3);
-- propolis:fires InferInequalityAcrossJoin
SELECT a.id, b.id FROM a LEFT JOIN b ON a.v <= b.v WHERE a.v >= 40;
-- propolis:fires InferInequalityAcrossJoin
SELECT id FROM a WHERE v >= (SELECT min(v) FROM b WHERE v > 30);
-- A shifted bound, and two that contradict each other.
-- propolis:fires InferInequalityAcrossJoin
SELECT x.id, y.id FROM typed x JOIN typed y ON x.price > y.price + 10000 WHERE y.price > 10000;
-- propolis:fires InferInequalityAcrossJoin
EXPLAIN CBO SELECT x.id FROM typed x JOIN typed y ON x.price > y.price + 1 AND y.price > x.price WHERE y.price > 0;

-- propolis:skips InferInequalityAcrossJoin
EXPLAIN CBO SELECT a.id FROM a JOIN b ON a.v > b.v WHERE b.v < 25;
-- propolis:skips InferInequalityAcrossJoin
EXPLAIN CBO SELECT a.id FROM a LEFT JOIN b ON a.v > b.v AND b.v > 25;
-- propolis:skips InferInequalityAcrossJoin
EXPLAIN CBO SELECT a.id FROM a JOIN b ON a.v > b.v + 1 WHERE b.v > 25;
-- propolis:skips InferInequalityAcrossJoin
EXPLAIN CBO SELECT x.id FROM typed x JOIN typed y ON x.f > y.f WHERE y.f > 25;

-- propolis:skips InferInequalityAcrossJoin
EXPLAIN CBO SELECT a.id FROM a JOIN b ON a.k = b.k AND a.v + rand() > b.v WHERE b.v > 25;

set propolis.force=false;
-- propolis:fires InferInequalityAcrossJoin
EXPLAIN CBO SELECT x.id FROM large x JOIN large y ON x.id = y.id AND x.v > y.v WHERE y.v > 90;
-- propolis:declines InferInequalityAcrossJoin keep most rows
EXPLAIN CBO SELECT x.id FROM large x JOIN large y ON x.id = y.id AND x.v > y.v WHERE y.v > 2;
set hive.stats.fetch.column.stats=false;
-- propolis:declines InferInequalityAcrossJoin statistics are missing or guessed
EXPLAIN CBO SELECT x.id FROM large x JOIN large y ON x.id = y.id AND x.v > y.v WHERE y.v > 90;
