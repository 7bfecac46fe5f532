--! qt:dataset:b
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

CREATE TABLE keyed (k INT, j INT, id INT, PRIMARY KEY (id) DISABLE RELY);
INSERT INTO keyed VALUES (1, NULL, 1), (5, NULL, 2), (5, 7, 3);

-- The repair groups the outer rows by values that the primary key determines. Right: 1, 5.
-- propolis:fires DeterminedGroupingKeys
SELECT k FROM keyed t WHERE NOT EXISTS (SELECT 1 FROM b WHERE b.id = t.id AND NOT (t.j IS NOT NULL) AND b.k <> t.k);

DROP TABLE keyed;
