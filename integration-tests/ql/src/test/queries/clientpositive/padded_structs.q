--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.force=true;

CREATE TABLE nested STORED AS ORC AS
SELECT id, k, v, named_struct('x', id, 'inner', named_struct('y', k)) s, array(named_struct('x', id)) l, map('x', id) m FROM b;

-- Rules ask what these conditions give for a padded row, in which the struct itself is NULL.
-- Right: 1, 3, 4, in each of the three.
SELECT a.id FROM a LEFT JOIN nested n ON a.id = n.id WHERE abs(n.v) >= 1 OR CASE WHEN n.k > -1 THEN a.k ELSE n.s.x END <=> 4;
SELECT a.id FROM a LEFT JOIN nested n ON a.id = n.id WHERE abs(n.v) >= 1 OR CASE WHEN n.k > -1 THEN a.k ELSE n.s.`inner`.y END <=> 4;
SELECT a.id FROM a LEFT JOIN nested n ON a.id = n.id
WHERE abs(n.v) >= 1 OR CASE WHEN n.k > -1 THEN a.k ELSE n.l[0].x + n.m['x'] + size(n.l) END <=> 4;

DROP TABLE nested;
