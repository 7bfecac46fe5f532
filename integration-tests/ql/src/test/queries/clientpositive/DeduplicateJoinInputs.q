--! qt:dataset:a,b,e,events
-- SORT_QUERY_RESULTS
-- Fuzzer shape: RETENTION
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=DeduplicateJoinInputs;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- propolis:fires DeduplicateJoinInputs
SELECT x.dt, count(DISTINCT x.u), count(DISTINCT if(datediff(y.dt, x.dt) = 3, y.u, NULL)), max(y.n)
FROM events x LEFT JOIN events y ON x.u = y.u AND y.dt > x.dt GROUP BY x.dt;
-- propolis:fires DeduplicateJoinInputs
SELECT DISTINCT a.v, b.v FROM a FULL JOIN b ON a.k = b.k;
-- propolis:fires DeduplicateJoinInputs
SELECT count(DISTINCT a.v), max(e.v) FROM a LEFT JOIN e ON a.k = e.k;

-- Join keys that are declared NOT NULL, and that nothing above the join needs. Right: x.
CREATE TABLE declared (id INT NOT NULL, s STRING NOT NULL, d DATE NOT NULL, f BOOLEAN NOT NULL, m DECIMAL(5,2) NOT NULL, name STRING) STORED AS ORC;
INSERT INTO declared VALUES (1, 'a', '2026-01-01', true, 1.5, 'x'), (1, 'a', '2026-01-01', true, 1.5, 'x'), (9, 'b', '2026-01-02', false, 2, NULL);
-- propolis:fires DeduplicateJoinInputs
SELECT t.name FROM declared l RIGHT JOIN declared t ON l.id = t.id AND l.s = t.s AND l.d = t.d AND l.f = t.f AND l.m = t.m
WHERE length(l.name) IS NOT NULL
UNION SELECT x.name FROM declared x JOIN declared y ON x.name = y.name;
