--! qt:dataset:a,b,e,large
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=InferNotNullFromAggregate;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- propolis:fires InferNotNullFromAggregate
EXPLAIN CBO SELECT sum(b.v) FROM a LEFT JOIN b ON a.id = b.id;
-- propolis:fires InferNotNullFromAggregate
SELECT sum(b.v), count(DISTINCT b.k), max(a.v + b.v) FROM a FULL JOIN b ON a.k = b.k;
-- propolis:fires InferNotNullFromAggregate
SELECT a.k, avg(b.v) FROM a LEFT JOIN b ON a.k = b.k GROUP BY a.k HAVING count(b.v) > 1;
-- propolis:fires InferNotNullFromAggregate
SELECT a.k, sum(b.v) FROM a LEFT JOIN b ON a.k = b.k GROUP BY ROLLUP (a.k) HAVING sum(b.v) > 10;
-- propolis:fires InferNotNullFromAggregate
SELECT sum(e.v), count(e.v) FROM a LEFT JOIN e ON a.id = e.id;

-- propolis:skips InferNotNullFromAggregate
EXPLAIN CBO SELECT sum(b.v), count(*) FROM a LEFT JOIN b ON a.id = b.id;
-- propolis:skips InferNotNullFromAggregate
EXPLAIN CBO SELECT sum(coalesce(b.v, 0)) FROM a LEFT JOIN b ON a.id = b.id;
-- propolis:skips InferNotNullFromAggregate
EXPLAIN CBO SELECT a.k, sum(b.v) FROM a LEFT JOIN b ON a.id = b.id GROUP BY a.k;
-- propolis:declines InferNotNullFromAggregate would vanish
EXPLAIN CBO SELECT k FROM a GROUP BY k HAVING count(v) < 2;
-- propolis:declines InferNotNullFromAggregate not known to skip NULL
EXPLAIN CBO SELECT collect_list(v) FROM a;
-- propolis:declines InferNotNullFromAggregate not deterministic
EXPLAIN CBO SELECT sum(v * rand()) FROM a;

set propolis.force=false;
-- propolis:declines InferNotNullFromAggregate few are NULL
EXPLAIN CBO SELECT sum(v) FROM large;
-- propolis:declines InferNotNullFromAggregate from statistics alone
EXPLAIN CBO SELECT max(v) FROM large;
set hive.stats.fetch.column.stats=false;
-- propolis:declines InferNotNullFromAggregate statistics are missing or guessed
EXPLAIN CBO SELECT sum(v) FROM large;
-- propolis:fires InferNotNullFromAggregate
EXPLAIN CBO SELECT count(DISTINCT y.v) FROM large x LEFT JOIN large y ON x.k = y.id;
