--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

-- Stock Hive runs all of these, and takes each EXISTS over an aggregate for true.

-- The outer row in a subquery of FROM. Right: 1, 2.
CREATE TABLE c (id INT) STORED AS ORC;
CREATE TABLE o (cid INT, v INT) STORED AS ORC;
INSERT INTO c VALUES (1), (2);
INSERT INTO o VALUES (1, 5), (2, 7), (2, 9);
-- propolis:fires RepairExistsOverAggregate
SELECT id FROM c WHERE EXISTS (SELECT count(*) FROM (SELECT DISTINCT v FROM o WHERE o.cid = c.id) t HAVING count(*) >= 1);
-- An equality needs no second read of the outer rows.
EXPLAIN CBO SELECT id FROM c WHERE EXISTS (SELECT count(*) FROM (SELECT DISTINCT v FROM o WHERE o.cid = c.id) t HAVING count(*) > c.id);

-- In HAVING. Right: 1, 2.
SELECT id FROM a WHERE EXISTS (SELECT count(*) FROM b WHERE b.k = a.k HAVING count(*) >= a.id);
-- In HAVING alone, and without its table's name. Right: 4, 5.
SELECT id FROM a WHERE NOT EXISTS (SELECT count(*) FROM o HAVING count(*) >= id);
-- In an argument. Right: 1, 2, 4.
SELECT id FROM a WHERE EXISTS (SELECT count(*) FROM b HAVING sum(if(b.v >= a.v, 1, 0)) > 0);
-- In a subquery of HAVING. Right: 1, 2, 4, and then 1.
SELECT id FROM a WHERE EXISTS (SELECT count(*) FROM b WHERE b.k = a.k HAVING count(*) <> (SELECT count(*) FROM b z WHERE z.id = a.id));
SELECT id FROM a WHERE EXISTS (SELECT count(*) FROM b WHERE b.k = a.k HAVING max(v) IN (SELECT v FROM a z WHERE z.id = a.id));
-- Below a total, which has a row even for no rows. Right: 4, 5.
SELECT id FROM a WHERE EXISTS (SELECT count(*) FROM (SELECT count(*) n FROM b WHERE b.k = a.k) t HAVING max(n) = 0);
-- In the branches of a union. Right: 1, 2.
SELECT id FROM a WHERE EXISTS (
  SELECT count(*) FROM (SELECT id FROM b WHERE b.k = a.k UNION ALL SELECT id FROM b WHERE b.id = a.id) t HAVING count(*) = 3);
-- On the padded side of an outer join, and in its ON. Right: 1.
SELECT id FROM a WHERE EXISTS (
  SELECT count(t.id) FROM c LEFT JOIN (SELECT * FROM b WHERE b.k = a.k) t ON t.id = c.id AND t.id >= a.id HAVING count(t.id) = 2);
-- In a semi join. Right: 1, 2.
SELECT id FROM a WHERE EXISTS (
  SELECT count(*) FROM c LEFT SEMI JOIN (SELECT id FROM b WHERE b.k = a.k) t ON t.id = c.id HAVING count(*) = 2);
-- Below a LIMIT. Right: 3.
SELECT id FROM a WHERE EXISTS (SELECT max(id) FROM (SELECT id FROM b WHERE b.id > a.id ORDER BY id LIMIT 1) t HAVING max(id) = 4);
-- Below a window. Right: 2.
SELECT id FROM a WHERE EXISTS (
  SELECT count(*) FROM (SELECT id, rank() OVER (ORDER BY id) r FROM b WHERE b.id > a.id) t WHERE id = 4 HAVING max(r) = 2);
-- Below grouping sets. Right: 4, 5.
SELECT id FROM a WHERE EXISTS (
  SELECT count(*) FROM (SELECT v FROM b WHERE b.k = a.k GROUP BY ROLLUP (v)) t HAVING count(*) = 1);
-- In the arguments of a lateral view. Right: 1, 2, 5.
SELECT id FROM a WHERE EXISTS (SELECT count(*) FROM c LATERAL VIEW explode(array(a.k, a.v)) t AS x HAVING count(x) = 4);
-- Under a table function. Right: 1, 2, 3.
SELECT id FROM a WHERE EXISTS (SELECT explode(collect_list(id)) FROM b WHERE b.k = a.k);
-- In QUALIFY. Right: 1.
SELECT id FROM a WHERE EXISTS (SELECT count(*) FROM b QUALIFY rank() OVER (ORDER BY count(*)) = a.id);
-- Two subqueries up, from inside and from outside the EXISTS. Right: 1, 2, and then 3.
SELECT id FROM a WHERE EXISTS (
  SELECT count(*) FROM c WHERE EXISTS (SELECT 1 FROM b WHERE b.id = c.id AND b.k = a.k) HAVING count(*) > 1);
SELECT id FROM a WHERE k IN (SELECT id FROM c WHERE EXISTS (SELECT count(*) FROM b WHERE b.k = c.id AND b.id = a.id AND b.v > 10 HAVING count(*) = 1));
-- Only in the select list. Right: no row.
SELECT id FROM a WHERE EXISTS (SELECT count(*) + a.id FROM e HAVING count(*) > 0);

-- In the outer HAVING: a key, and aggregates of the outer query. Right: 1, and then 1, 2, NULL.
SELECT k FROM a GROUP BY k HAVING EXISTS (SELECT count(*) FROM (SELECT * FROM b WHERE b.k = a.k) t HAVING count(*) > a.k);
SELECT k FROM a GROUP BY k HAVING EXISTS (SELECT count(*) FROM b WHERE b.id >= min(a.id) HAVING count(*) >= count(a.id));

-- Outer rows that cannot be read twice. Right: 1, 2 in each of the three.
SELECT id FROM (SELECT id, k + CAST(rand() AS INT) k FROM a) r WHERE EXISTS (
  SELECT count(*) FROM (SELECT count(*) n FROM (SELECT DISTINCT id FROM b WHERE b.k <= r.k) s WHERE id < r.k + 2) t HAVING max(n) = 2);
SELECT id FROM (SELECT * FROM a WHERE rand() < 2 LIMIT 10) r WHERE rand() < 2 AND EXISTS (
  SELECT count(*) FROM (SELECT id FROM b WHERE b.k = r.k UNION ALL SELECT id FROM e) t HAVING count(*) = 2);
SELECT n FROM (SELECT k, row_number() OVER (ORDER BY id) n FROM a) r WHERE EXISTS (
  SELECT count(*) FROM (SELECT id FROM b WHERE b.id > r.n UNION ALL SELECT id FROM e) t HAVING count(*) > 1);

-- Outer values of other types. Right: 1, 1, 2, 3.
CREATE TABLE mixed STORED AS ORC AS
SELECT stack(5, 1, -0.0D, 'x', array(1), 1, -0.0D, 'x', array(1), 2, 0.0D, 'x', array(1, 2),
  3, CAST('NaN' AS DOUBLE), 'x', array(2), 4, CAST(NULL AS DOUBLE), CAST(NULL AS STRING), array(3)) AS (id, d, s, list);
SELECT id FROM mixed y WHERE EXISTS (SELECT count(*) FROM (
  SELECT id FROM c WHERE y.d IS NOT NULL AND id = 1 AND id + y.d <> 7 UNION ALL SELECT id FROM c WHERE concat(y.s, id) = 'x1') t HAVING count(*) = 2);
-- Right: 2.
SELECT id FROM mixed y WHERE EXISTS (SELECT count(*) FROM (SELECT DISTINCT id FROM b WHERE array_contains(y.list, id)) t HAVING count(*) = 2);

-- In a view, a WITH clause and an INSERT, with map joins, and while Hive collects the columns to authorize. Right: 1, 2.
set hive.auto.convert.join=true;
set hive.stats.collect.scancols=true;
CREATE VIEW crowded AS WITH w AS (SELECT * FROM b)
SELECT id FROM a WHERE EXISTS (SELECT count(*) FROM (SELECT DISTINCT id FROM w WHERE w.k = a.k) t HAVING count(*) > a.k);
CREATE TABLE kept (id INT);
-- propolis:fires RepairExistsOverAggregate
INSERT INTO kept SELECT * FROM crowded;
SELECT * FROM kept;
-- The inner EXISTS reads a wider row than the outer one. Right: 1.
SELECT id FROM (SELECT id FROM c) c WHERE EXISTS (SELECT count(*) FROM a JOIN b ON a.id = b.id
  WHERE b.k = c.id AND EXISTS (SELECT count(*) FROM o HAVING count(*) > b.id) HAVING count(*) > 0);
set hive.stats.collect.scancols=false;

-- What cannot be computed is true, as on stock Hive: what CBO cannot plan, and a random value that is needed twice.
SELECT id FROM c GROUP BY id HAVING EXISTS (SELECT count(*) FROM b LATERAL VIEW OUTER explode(array(k)) t AS x HAVING count(*) > 0)
UNION ALL SELECT id FROM e;
SELECT id FROM (SELECT id, rand() r FROM c) r WHERE EXISTS (
  SELECT count(*) FROM (SELECT id FROM b WHERE id > r.r UNION ALL SELECT id FROM e) t HAVING count(*) > 0);
SELECT id FROM (SELECT id, rand() r FROM c) r WHERE EXISTS (
  SELECT 1 FROM o WHERE o.cid = r.id AND EXISTS (SELECT count(*) FROM b WHERE b.id > r.r + o.cid HAVING count(*) > 0));
