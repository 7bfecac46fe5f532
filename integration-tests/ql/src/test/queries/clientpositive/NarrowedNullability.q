--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

CREATE TABLE keyed (id INT, k INT, v INT, PRIMARY KEY (id) DISABLE RELY) STORED AS ORC;
INSERT INTO keyed SELECT * FROM a;

-- Right: 1 and 2 each with 1 and 2, and NULL with 3 and 4.
-- propolis:fires NarrowedNullability
SELECT x.id, w.id FROM keyed x
LEFT SEMI JOIN keyed y ON x.id = y.id + 0
JOIN (SELECT v FROM keyed WHERE k > 0) z ON x.v = z.v AND NOT (-1 >= x.id)
RIGHT JOIN b w ON x.k = w.k
WHERE NOT EXISTS (SELECT 1 FROM b u WHERE u.k = x.k AND (x.id >= x.v OR u.id >= u.v));

DROP TABLE keyed;
