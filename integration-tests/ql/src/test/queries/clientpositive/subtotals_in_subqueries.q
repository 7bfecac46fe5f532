--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;

-- Right: 3.
SELECT id FROM a WHERE 3 IN (SELECT count(*) FROM b WHERE b.id <= a.id GROUP BY ROLLUP (k));

-- An outer row without rows has the total, also if its key is NULL. Right: (1, 2), (2, 2), (3, 1), (4, 0), (5, 0).
EXPLAIN CBO SELECT id, (SELECT count(*) FROM b WHERE b.k = a.k GROUP BY ROLLUP (v) HAVING grouping(v) = 1) FROM a;
SELECT id, (SELECT count(*) FROM b WHERE b.k = a.k GROUP BY ROLLUP (v) HAVING grouping(v) = 1) FROM a;
-- The key of the correlation is a grouping key. Right: true for 1 and 2, and else NULL.
SELECT id, 1 IN (SELECT k FROM b WHERE b.k = a.k GROUP BY CUBE (k, v)) FROM a;
-- Right: every row.
SELECT id FROM a WHERE EXISTS (SELECT k FROM e WHERE e.k = a.k GROUP BY ROLLUP (k));

-- Sets without a total. Right: 1, 2, 3.
-- propolis:fires RepairExistsOverAggregate, RepairCorrelatedAggregate
SELECT id FROM a WHERE EXISTS (SELECT count(*) FROM b WHERE b.k = a.k GROUP BY id, v GROUPING SETS ((id), (v)));
-- Right: 2 for 1, 2 and 3, and else NULL.
CREATE TABLE kept AS SELECT id,
  (SELECT GROUPING__ID g FROM b WHERE b.k = a.k GROUP BY id, v GROUPING SETS ((id), (v)) ORDER BY g DESC LIMIT 1) g FROM a;
SELECT * FROM kept;

-- The subtotals of the outer query stay too. Right: (1, 2), (NULL, 2).
SELECT k, count(*) FROM a WHERE 2 IN (SELECT count(*) FROM b WHERE b.k = a.k GROUP BY ROLLUP (v)) GROUP BY ROLLUP (k);

-- Outer rows that may be read only once, and come twice. Right: the second query, each row twice.
CREATE VIEW once AS SELECT id, k, map('id', id) m, if(id > 1, array(id, v), NULL) vs
FROM (SELECT * FROM a UNION ALL SELECT * FROM a) u WHERE rand() < 2;
SELECT id, (SELECT count(*) FROM b WHERE b.k = o.k GROUP BY ROLLUP (v) HAVING grouping(v) = 1), m, vs FROM once o;
-- Aggregates that have no window. Right, each twice: NULL, 10, 10, 20, 30, and 0, 1, 2, 3, 3.
SELECT id, (SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY v) FROM b WHERE b.id < o.id) FROM once o;
SELECT id, (SELECT size(collect_list(DISTINCT v)) FROM b WHERE b.id <= o.id AND o.id > 1) FROM once o;
-- A complex key. Right: 3, 4, 5.
SELECT DISTINCT id FROM once o WHERE EXISTS (SELECT 1 FROM b WHERE b.id < o.id OR b.k IS NULL GROUP BY array(k) HAVING count(*) = 2);
