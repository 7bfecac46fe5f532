set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;

CREATE TABLE jars (id INT, grams INT) STORED AS ORC;
INSERT INTO jars VALUES (1, 250), (2, 900), (3, NULL), (4, 500), (5, 500);
CREATE TABLE nothing (id INT, grams INT);

-- Right: 900, 500.
-- propolis:repairs RepairOrderByPosition
SELECT grams FROM jars TABLESAMPLE (100 ROWS) j ORDER BY 1 DESC NULLS LAST LIMIT 2;
-- A star, and a position beside a name. Right: ids 1, 5, 4, 2, 3.
-- propolis:fires RepairOrderByPosition
SELECT * FROM jars TABLESAMPLE (100 ROWS) j ORDER BY 2, id DESC;
-- An aggregate without a name, and a number in the select list. Right: 500 first, then 250, 900, NULL.
-- propolis:fires RepairOrderByPosition
SELECT 3, count(*), grams FROM jars TABLESAMPLE (100 ROWS) j GROUP BY grams ORDER BY 2 DESC, 1, 3;
-- SORT BY with LIMIT, in a view. Right: 4, 5.
CREATE VIEW newest AS SELECT id FROM jars SORT BY 1 DESC LIMIT 2;
-- propolis:fires RepairOrderByPosition
SELECT * FROM newest ORDER BY 1;
-- Right: -5 to -1.
-- propolis:fires RepairOrderByPosition
SELECT -id FROM jars TABLESAMPLE (100 ROWS) j CLUSTER BY 1;
-- propolis:fires RepairOrderByPosition
SELECT * FROM nothing TABLESAMPLE (100 ROWS) j ORDER BY 1;
-- A multi-insert, and a list of columns. Right: (5, 500) in latest, and (1, 250) in lightest.
CREATE TABLE latest (id INT, grams INT);
CREATE TABLE lightest (id INT, note STRING, grams INT);
-- propolis:fires RepairOrderByPosition
FROM jars INSERT INTO latest SELECT id, grams ORDER BY 1 DESC LIMIT 1
INSERT INTO lightest (grams, id) SELECT -grams, id ORDER BY 1 DESC NULLS LAST LIMIT 1;
SELECT * FROM latest;
SELECT id, note, -grams FROM lightest;

-- CBO, a constant that it has folded, and a position that names no column.
-- propolis:skips RepairOrderByPosition
SELECT -id FROM jars ORDER BY 1;
-- propolis:skips RepairOrderByPosition
SELECT id, grams FROM jars ORDER BY 1 + 1, id;
-- propolis:skips RepairOrderByPosition
SELECT id FROM jars TABLESAMPLE (100 ROWS) j ORDER BY 2, id;
set hive.orderby.position.alias=false;
-- propolis:skips RepairOrderByPosition
SELECT grams FROM jars TABLESAMPLE (100 ROWS) j ORDER BY 1, grams;
set hive.orderby.position.alias=true;

-- With CBO disabled Hive takes the name of the item for that of a result. Right: ids 5 to 1.
set hive.cbo.enable=false;
-- propolis:fires RepairOrderByPosition
SELECT id AS grams, grams AS id FROM jars ORDER BY 1 DESC;
-- propolis:skips RepairOrderByPosition
SELECT id FROM jars ORDER BY 1 DESC;
