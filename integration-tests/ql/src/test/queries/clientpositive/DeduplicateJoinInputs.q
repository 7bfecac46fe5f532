--! qt:dataset:a,b,e,events,typed,large
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=DeduplicateJoinInputs;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- propolis:fires DeduplicateJoinInputs
EXPLAIN CBO SELECT a.v, count(DISTINCT b.v) FROM a LEFT JOIN b ON a.k = b.k GROUP BY a.v;

-- propolis:fires DeduplicateJoinInputs
SELECT x.dt, count(DISTINCT x.u), count(DISTINCT if(datediff(y.dt, x.dt) = 3, y.u, NULL)), max(y.n)
FROM events x LEFT JOIN events y ON x.u = y.u AND y.dt > x.dt GROUP BY x.dt;
-- propolis:fires DeduplicateJoinInputs
SELECT DISTINCT a.v, b.v FROM a FULL JOIN b ON a.k = b.k;
-- propolis:fires DeduplicateJoinInputs
SELECT count(DISTINCT a.v), max(e.v) FROM a LEFT JOIN e ON a.k = e.k;

-- propolis:skips DeduplicateJoinInputs
EXPLAIN CBO SELECT count(DISTINCT a.v), count(*) FROM a JOIN b ON a.k = b.k;
-- propolis:skips DeduplicateJoinInputs
EXPLAIN CBO SELECT DISTINCT a.v, b.v, rand() FROM a JOIN b ON a.k = b.k;
-- propolis:declines DeduplicateJoinInputs floating-point
EXPLAIN CBO SELECT DISTINCT t.f, b.v FROM typed t JOIN b ON t.k = b.k;

set propolis.force=false;
-- propolis:fires DeduplicateJoinInputs
EXPLAIN CBO SELECT x.g, count(DISTINCT y.v) FROM large x JOIN large y ON x.k = y.k GROUP BY x.g;
-- propolis:declines DeduplicateJoinInputs about one row a key
EXPLAIN CBO SELECT x.g, count(DISTINCT y.v) FROM large x JOIN large y ON x.k = y.id GROUP BY x.g;
-- propolis:declines DeduplicateJoinInputs few duplicates
EXPLAIN CBO SELECT x.id, count(DISTINCT y.id) FROM large x JOIN large y ON x.k = y.k GROUP BY x.id;
