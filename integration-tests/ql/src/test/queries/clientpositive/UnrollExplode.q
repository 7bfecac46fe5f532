--! qt:dataset:a,e,events
-- SORT_QUERY_RESULTS
-- Fuzzer shape: WRITTEN_ARRAY
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=UnrollExplode;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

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

-- Of three stacked views, the lowest alone is unrolled.
-- propolis:fires UnrollExplode
SELECT c, count(*) FROM a LATERAL VIEW explode(array(k, v)) x AS c GROUP BY c ORDER BY c LIMIT 2;
-- propolis:fires UnrollExplode
SELECT c, GROUPING__ID, count(*) FROM a LATERAL VIEW explode(array(k, 1)) x AS c GROUP BY ROLLUP (c);
