--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
-- Fuzzer shape: EXISTS_UNDER_OR
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

-- propolis:repairs RepairRepeatedOuterRows
SELECT id FROM a WHERE id = 1 OR EXISTS (SELECT 1 FROM b WHERE b.k < a.k);
-- propolis:fires RepairRepeatedOuterRows
SELECT id FROM a WHERE NOT (EXISTS (SELECT 1 FROM b WHERE b.k = a.k) AND v = 20);
-- propolis:fires RepairRepeatedOuterRows
SELECT id, (SELECT DISTINCT k FROM b WHERE b.id < a.id AND b.k = 1) FROM a;

-- NOT IN with an inequality: no row is among the smaller ones.
-- propolis:fires RepairRepeatedOuterRows
SELECT id FROM a WHERE id NOT IN (SELECT b.id FROM b WHERE a.id > b.id);
-- propolis:fires RepairRepeatedOuterRows
SELECT id FROM a WHERE v NOT IN (SELECT b.v FROM b WHERE b.id >= a.id);

-- The repaired plan has other column names, and a lateral view finds its input by them. Right: (1, 2), (2, 2).
-- propolis:fires RepairRepeatedOuterRows
SELECT x, y FROM (SELECT k AS y, v AS z FROM a WHERE EXISTS (SELECT 1 FROM b WHERE a.id >= b.id) OR v <> 2) t
LATERAL VIEW explode(array(1, 2)) l AS x WHERE z IS NULL OR x > x;
-- Right: the same twice.
-- propolis:fires RepairRepeatedOuterRows
SELECT x, y FROM (SELECT k AS y, v AS z FROM a WHERE EXISTS (SELECT 1 FROM b WHERE a.id >= b.id) OR v <> 2) t
LATERAL VIEW explode(array(1, 2)) l AS x LATERAL VIEW explode(array(x, y)) m AS w WHERE z IS NULL OR x > x;

-- The NULL partition holds a name that sorts after 'B'. Right in all three: only 2 has a partner.
CREATE TABLE sited (id INT) PARTITIONED BY (site STRING) STORED AS ORC;
INSERT INTO sited VALUES (1, NULL), (2, 'north'), (2, NULL);
CREATE TABLE bounds (id INT, least_site STRING) STORED AS ORC;
INSERT INTO bounds VALUES (1, 'B'), (2, 'B'), (3, NULL);
-- propolis:fires RepairRepeatedOuterRows
SELECT id, EXISTS (SELECT 1 FROM sited s WHERE s.id = b.id AND s.site >= b.least_site) FROM bounds b;
SELECT id, (SELECT count(*) + 0 FROM sited s WHERE s.id = b.id AND upper(s.site) >= b.least_site) FROM bounds b;
SELECT id, (SELECT max(s.site) FROM sited s WHERE s.id = b.id AND s.site >= b.least_site HAVING count(*) = 1) FROM (SELECT * FROM bounds WHERE rand() < 2) b;
