--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
-- Fuzzer shape: OUTER_JOIN
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=BypassNullJoinKeys;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- propolis:fires BypassNullJoinKeys
SELECT a.id, b.id FROM a FULL JOIN b ON a.k = b.k AND a.v = b.v;
-- propolis:fires BypassNullJoinKeys
SELECT a.id, b.id, e.id FROM b RIGHT JOIN a ON a.k + 1 = b.k LEFT JOIN e ON a.v = e.v;
-- propolis:fires BypassNullJoinKeys
SELECT id FROM a WHERE NOT EXISTS (SELECT 1 FROM b WHERE b.k = a.k);

-- A null-safe join below is no cross product.
-- propolis:fires BypassNullJoinKeys
SELECT x.k, x.id, e.v FROM (SELECT a.k, b.id FROM a JOIN b ON a.v <=> b.v) x LEFT JOIN e ON x.k = e.k AND x.id = e.id;
-- Under grouping sets a key can be NULL although its type says otherwise.
CREATE TABLE required (k INT NOT NULL DISABLE RELY);
INSERT INTO required VALUES (1), (7);
SELECT r.k, b.id FROM (SELECT k FROM required GROUP BY ROLLUP (k)) r LEFT JOIN b ON r.k = b.k;
DROP TABLE required;
