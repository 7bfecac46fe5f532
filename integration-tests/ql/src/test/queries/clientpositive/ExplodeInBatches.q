--! qt:dataset:a,b,e,events
-- SORT_QUERY_RESULTS
-- Fuzzer shape: WRITTEN_ARRAY
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.force=true;
set propolis.rules.disabled=all;
set propolis.rules.enabled=ExplodeInBatches;
set hive.fetch.task.conversion=none;
set hive.stats.autogather=false;

CREATE TABLE nested STORED AS ORC AS
SELECT id, k, CAST(v / 8 AS DECIMAL(7, 2)) d,
  CASE id WHEN 1 THEN array(1, 2) WHEN 2 THEN array(v + k, CAST(NULL AS INT), 3) WHEN 3 THEN array(v) WHEN 4 THEN array_remove(array(id), 4) END list,
  CASE WHEN id < 4 THEN map('b', k, 'a', v) END pairs,
  CASE WHEN id < 5 THEN array(named_struct('x', v, 'tags', array('t', CAST(k AS STRING))), named_struct('x', id, 'tags', array('u'))) END items,
  CASE id WHEN 1 THEN '{"a":"é","b":{"c":[1,2.50]}}' WHEN 2 THEN '{"a":1e2,"b":"x\\ty"}' WHEN 3 THEN '{"a":1' WHEN 4 THEN '' END doc
FROM a;

-- NULL and empty collections, NULL elements, and nested columns that are carried.
EXPLAIN SELECT id, x FROM nested LATERAL VIEW OUTER explode(list) l AS x WHERE x > 1;
-- propolis:fires ExplodeInBatches
SELECT id, d * 2, x, list, size(pairs) FROM nested LATERAL VIEW explode(list) l AS x;
-- propolis:fires ExplodeInBatches
SELECT id, p, x FROM nested LATERAL VIEW OUTER posexplode(list) l AS p, x WHERE id > 1;
-- propolis:fires ExplodeInBatches
SELECT id, key, value FROM nested LATERAL VIEW OUTER explode(pairs) l AS key, value WHERE key <> 'b';
-- propolis:fires ExplodeInBatches
SELECT id, x, tag FROM nested LATERAL VIEW inline(items) i AS x, tags LATERAL VIEW explode(tags) t AS tag;
-- propolis:fires ExplodeInBatches
SELECT id, item.x, item.tags[1], items[1].x FROM nested LATERAL VIEW OUTER explode(items) i AS item;
-- propolis:fires ExplodeInBatches
SELECT id, x, y, z FROM nested LATERAL VIEW json_tuple(doc, 'a', 'b', 'none') j AS x, y, z;
-- propolis:fires ExplodeInBatches
SELECT host, q FROM a LATERAL VIEW parse_url_tuple(concat('http://h', k, '/p?q=', v), 'HOST', 'QUERY:q') u AS host, q;
-- propolis:fires ExplodeInBatches
SELECT count(*), sum(c) FROM e LATERAL VIEW explode(array(1, 2)) x AS c;

-- Collections that are written out, with constants, NULLs and repeated keys.
-- propolis:fires ExplodeInBatches
SELECT dt, u, p, c FROM events LATERAL VIEW posexplode(array(n, 1, NULL)) x AS p, c WHERE dt > '2026-01-01';
-- propolis:fires ExplodeInBatches
SELECT id, name, c FROM nested LATERAL VIEW explode(map('d', d, 'one', CAST(1 AS DECIMAL(7, 2)))) x AS name, c;
-- propolis:fires ExplodeInBatches
SELECT id, name, c FROM a LATERAL VIEW explode(map('k', k, 'k', v)) x AS name, c;
-- propolis:fires ExplodeInBatches
SELECT id, name, c FROM a LATERAL VIEW inline(array(struct('k', k), struct('one', 1))) x AS name, c;
-- propolis:fires ExplodeInBatches
SELECT id, s.name, s FROM a LATERAL VIEW explode(array(named_struct('name', 'k', 'c', k), named_struct('name', 'one', 'c', 1))) x AS s;
-- propolis:fires ExplodeInBatches
SELECT id, name, c FROM a LATERAL VIEW stack(3, 'k', k, NULL, v, 'last') x AS name, c;

-- In a select list, after a shuffle, and with more rows than a batch has.
-- propolis:fires ExplodeInBatches
SELECT explode(pairs) FROM nested;
-- propolis:fires ExplodeInBatches
SELECT stack(2, k, v) FROM (SELECT k, max(v) v FROM a GROUP BY k) t;
-- propolis:fires ExplodeInBatches
SELECT id, count(*), sum(p), sum(size(list)) FROM nested LATERAL VIEW posexplode(split(space(id * 700), ' ')) s AS p, blank GROUP BY id;
-- propolis:fires ExplodeInBatches
SELECT count(*) FROM (SELECT p FROM a LATERAL VIEW posexplode(split(space(3000), ' ')) s AS p, blank LIMIT 1500) t;

-- Long arrays are built a few at a time, also behind a filter.
-- propolis:fires ExplodeInBatches
SELECT count(*), sum(p * q) FROM a LATERAL VIEW posexplode(split(space(30), ' ')) s AS p, blank
LATERAL VIEW posexplode(split(space(p * 100), ' ')) t AS q, other WHERE p % 3 = 1;

-- The elements keep their order.
-- propolis:fires ExplodeInBatches
SELECT id, collect_list(x) FROM nested LATERAL VIEW explode(list) l AS x GROUP BY id;

-- A multi-insert, with a view for all branches and one of a branch's own.
CREATE TABLE low (id INT, x INT) STORED AS ORC;
CREATE TABLE high (id INT, x INT) STORED AS ORC;
-- propolis:fires ExplodeInBatches
FROM nested LATERAL VIEW explode(list) l AS x INSERT INTO low SELECT id, x WHERE x < 3 INSERT INTO high SELECT id, x WHERE x >= 2;
-- propolis:fires ExplodeInBatches
FROM nested INSERT INTO low SELECT id, x LATERAL VIEW explode(array(k, 7)) l AS x INSERT INTO high SELECT id, k WHERE id > 3;
SELECT 'low', * FROM low UNION ALL SELECT 'high', * FROM high;

-- Vectorized code would have one UUID for a batch, and a text file's repeated keys and empty arrays. Hive's operators stay.
-- propolis:fires ExplodeInBatches
SELECT count(DISTINCT reflect('java.util.UUID', 'randomUUID')) FROM nested LATERAL VIEW explode(list) l AS x;
CREATE TABLE lines (list STRING, pairs STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY '|' COLLECTION ITEMS TERMINATED BY ',' MAP KEYS TERMINATED BY ':';
INSERT INTO lines VALUES ('a,,b,', 'k:1,k:2,\\N:3,j'), ('', ''), (NULL, NULL), (',', ':'), ('\\N,a', 'k:');
set metaconf:hive.metastore.disallow.incompatible.col.type.changes=false;
ALTER TABLE lines REPLACE COLUMNS (list ARRAY<STRING>, pairs MAP<STRING, INT>);
set metaconf:hive.metastore.disallow.incompatible.col.type.changes=true;
-- propolis:fires ExplodeInBatches
SELECT size(list), p, x FROM lines LATERAL VIEW OUTER posexplode(list) l AS p, x;
-- propolis:fires ExplodeInBatches
SELECT key, value FROM lines LATERAL VIEW OUTER explode(pairs) l AS key, value;

-- Between our other operators, and Hive's map join.
set hive.auto.convert.join=true;
-- propolis:fires ExplodeInBatches
SELECT t.id, b.id, t.list FROM (SELECT id, x, list FROM nested LATERAL VIEW explode(list) l AS x) t JOIN b ON t.x = b.k WHERE b.id < 3;
set propolis.rules.enabled=operator;
-- propolis:fires ExplodeInBatches
SELECT x, count(*) FROM (SELECT list FROM nested n JOIN b ON n.k = b.k) t LATERAL VIEW explode(list) l AS x GROUP BY x;
set hive.auto.convert.join=false;
-- propolis:fires ExplodeInBatches
SELECT explode(list) FROM nested n JOIN b ON n.k = b.k;
set hive.cbo.enable=false;
-- propolis:fires ExplodeInBatches
SELECT id, x FROM nested LATERAL VIEW explode(list) l AS x WHERE x > 1 AND id < 3;
