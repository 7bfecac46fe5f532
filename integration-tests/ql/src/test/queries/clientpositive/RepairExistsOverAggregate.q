--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;

-- Right: 4, 5.
-- propolis:repairs RepairExistsOverAggregate
SELECT id FROM a WHERE EXISTS (SELECT count(*) FROM b WHERE b.k = a.k HAVING count(*) = 0);
-- HAVING is NULL for 4 and 5. Right: 1, 2, 4, 5.
-- propolis:fires RepairExistsOverAggregate
SELECT id FROM a WHERE NOT EXISTS (SELECT max(v), min(v) FROM b WHERE b.k = a.k HAVING sum(v) > 10);
-- Right: true for 1 and 2 alone.
-- propolis:fires RepairExistsOverAggregate
SELECT id, EXISTS (SELECT count(*) FROM b WHERE b.k = a.k HAVING count(*) > 1) FROM a;

-- The other ways to lose the row. Right: false in every column.
-- propolis:fires RepairExistsOverAggregate
SELECT EXISTS (SELECT count(*) FROM e HAVING count(*) > 0),
  EXISTS (SELECT count(*) FROM b LIMIT 0),
  EXISTS (SELECT count(*) FROM b LIMIT 1 OFFSET 1),
  EXISTS (SELECT count(*) FROM e GROUP BY k, v GROUPING SETS ((k), (v))),
  EXISTS (SELECT explode(collect_list(k)) FROM e),
  EXISTS (SELECT (SELECT max(v) FROM b) FROM e)
FROM a WHERE id = 1;
-- Right: no row.
-- propolis:fires RepairExistsOverAggregate
SELECT id FROM a WHERE EXISTS (SELECT count(*) FROM b WHERE b.k = a.k LIMIT 0);

-- Right: 4, 5.
CREATE VIEW lonely AS SELECT id FROM a WHERE EXISTS (SELECT count(*) FROM b WHERE b.k = a.k HAVING count(*) = 0);
CREATE TABLE kept (id INT);
-- propolis:fires RepairExistsOverAggregate
INSERT INTO kept SELECT * FROM lonely;
SELECT * FROM kept;

-- There is always a row. Right: true in every column.
-- propolis:skips RepairExistsOverAggregate
SELECT EXISTS (SELECT count(*) + 1 FROM e WHERE e.k = a.k),
  EXISTS (SELECT max(v) FROM e LIMIT 1),
  EXISTS (SELECT count(*) FROM e GROUP BY ROLLUP (k)),
  EXISTS (SELECT count(*) FROM e GROUP BY k GROUPING SETS ((k), ()))
FROM a WHERE id = 1;
