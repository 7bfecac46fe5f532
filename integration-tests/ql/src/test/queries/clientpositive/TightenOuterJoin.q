--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=TightenOuterJoin;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- propolis:fires TightenOuterJoin
EXPLAIN CBO SELECT a.id FROM a LEFT JOIN b ON a.id = b.id WHERE abs(b.v) = 10;
-- propolis:fires TightenOuterJoin
SELECT a.id, b.id FROM a FULL JOIN b ON a.k = b.k WHERE concat(a.k, '') = '3' OR abs(a.v) < 15;
-- propolis:fires TightenOuterJoin
SELECT a.id, b.id FROM a RIGHT JOIN b ON a.k = b.k WHERE if(b.id > 1, abs(a.v), NULL) > 5;

-- propolis:skips TightenOuterJoin
EXPLAIN CBO SELECT a.id FROM a LEFT JOIN b ON a.id = b.id WHERE abs(b.v) = 10 OR a.k = 3;
-- propolis:skips TightenOuterJoin
EXPLAIN CBO SELECT a.id FROM a LEFT JOIN b ON a.id = b.id WHERE abs(coalesce(b.v, 0)) < 10;
-- propolis:declines TightenOuterJoin not deterministic
EXPLAIN CBO SELECT a.id FROM a LEFT JOIN b ON a.id = b.id WHERE abs(b.v) > rand();
-- propolis:declines TightenOuterJoin could fail
EXPLAIN CBO SELECT a.id FROM a LEFT JOIN b ON a.id = b.id WHERE concat(b.v, '') RLIKE concat(b.k, '');
