--! qt:dataset:a,e,events,large
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=UnrollExplode;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- Each branch reads only its own partitions.
-- propolis:fires UnrollExplode
EXPLAIN CBO SELECT days, count(DISTINCT u) FROM events LATERAL VIEW explode(array(1, 3)) x AS days
WHERE dt >= date_add('2026-01-04', 1 - days) GROUP BY days;

-- Repeated and NULL elements, columns, one element, two views, and no rows.
-- propolis:fires UnrollExplode
SELECT u, n, d FROM events LATERAL VIEW explode(array(1, 1, CAST(NULL AS INT))) x AS d WHERE dt = '2026-01-01';
-- propolis:fires UnrollExplode
SELECT id, c FROM a LATERAL VIEW explode(array(k, v + 1)) x AS c WHERE c > 1;
-- propolis:fires UnrollExplode
SELECT id, c FROM a LATERAL VIEW explode(array('one')) x AS c;
-- propolis:fires UnrollExplode
SELECT c, d, count(*) FROM a LATERAL VIEW explode(array(1, 2)) x AS c LATERAL VIEW explode(array(k, c)) y AS d GROUP BY c, d;
-- propolis:fires UnrollExplode
SELECT count(*), sum(c) FROM e LATERAL VIEW explode(array(1, 2)) x AS c;

-- propolis:declines UnrollExplode may differ when it is read again
EXPLAIN CBO SELECT r, c FROM (SELECT rand() r FROM a) t LATERAL VIEW explode(array(1, 2)) x AS c;
-- propolis:declines UnrollExplode not deterministic
EXPLAIN CBO SELECT id, c FROM a LATERAL VIEW explode(array(rand(), rand())) x AS c;
-- propolis:declines UnrollExplode nested
EXPLAIN CBO SELECT id, c FROM a LATERAL VIEW explode(array(array(k), array(v))) x AS c;
-- propolis:declines UnrollExplode too many branches
EXPLAIN CBO SELECT id, c FROM a LATERAL VIEW explode(array(1, 2, 3, 4, 5, 6, 7, 8, 9)) x AS c;
-- Of three stacked views, the lowest alone is unrolled.
-- propolis:fires UnrollExplode
EXPLAIN CBO SELECT c + d + f FROM a LATERAL VIEW explode(array(1, 2, 3)) x AS c LATERAL VIEW explode(array(4, 5, 6)) y AS d
LATERAL VIEW explode(array(7, 8, 9)) z AS f;
-- propolis:declines UnrollExplode order of the elements
EXPLAIN CBO SELECT id, c FROM a LATERAL VIEW explode(array(40, 50, 60)) x AS c LIMIT 3;
-- propolis:declines UnrollExplode order of the elements
EXPLAIN CBO SELECT id, collect_list(c) FROM a LATERAL VIEW explode(array(k, v)) x AS c WHERE c > 0 GROUP BY id;
-- propolis:declines UnrollExplode order of the elements
EXPLAIN CBO SELECT c, row_number() OVER (PARTITION BY id) FROM a LATERAL VIEW explode(array(k, v)) x AS c;
-- propolis:fires UnrollExplode
SELECT c, count(*) FROM a LATERAL VIEW explode(array(k, v)) x AS c GROUP BY c ORDER BY c LIMIT 2;
-- propolis:fires UnrollExplode
SELECT c, GROUPING__ID, count(*) FROM a LATERAL VIEW explode(array(k, 1)) x AS c GROUP BY ROLLUP (c);
-- propolis:skips UnrollExplode
EXPLAIN CBO SELECT c FROM events LATERAL VIEW explode(split(dt, '-')) x AS c;

set propolis.force=false;
-- propolis:fires UnrollExplode
EXPLAIN CBO SELECT c, sum(v) FROM large LATERAL VIEW explode(array(k, g)) x AS c GROUP BY c;
-- propolis:declines UnrollExplode would not save enough
EXPLAIN CBO SELECT c, sum(v) FROM a LATERAL VIEW explode(array(k, id)) x AS c GROUP BY c;
