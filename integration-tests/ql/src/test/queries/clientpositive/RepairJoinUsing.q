-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;

CREATE TABLE p (planned INT, sku INT) STORED AS ORC;
CREATE TABLE s (sku INT, sold INT) STORED AS ORC;
CREATE TABLE r (sku BIGINT, returned INT) STORED AS ORC;
CREATE TABLE nothing (sku INT, lost INT) STORED AS ORC;
INSERT INTO p VALUES (10, 1), (20, 2), (90, NULL);
INSERT INTO s VALUES (2, 25), (2, 26), (3, 5), (NULL, 9);
INSERT INTO r VALUES (1, 100), (3, 300), (4, 400);

-- Right: the keys 1, 2, 2, 3 and NULL twice.
-- propolis:repairs RepairJoinUsing
SELECT * FROM p FULL JOIN s USING (sku);

-- Each table with all its columns, in their order.
-- propolis:repairs RepairJoinUsing
SELECT s.*, p.* FROM p JOIN s USING (sku);

-- Right: (20, 2).
-- propolis:repairs RepairJoinUsing
SELECT * FROM p LEFT SEMI JOIN s USING (sku);

-- The second join is on the key of the first. Right: 100 returns for 1, which was never sold.
-- propolis:repairs RepairJoinUsing
SELECT * FROM p LEFT JOIN s USING (sku) LEFT JOIN r USING (sku);

-- Right: one row for each of 1, 3 and 4.
-- propolis:repairs RepairJoinUsing
SELECT * FROM p FULL JOIN s USING (sku) FULL JOIN nothing USING (sku) RIGHT JOIN r USING (SKU);

-- The key's name in every clause. Right: (1, 1, 1), (2, 2, 4), (3, 1, 3).
-- propolis:repairs RepairJoinUsing
SELECT sku, count(*), sum(sku) FROM p FULL JOIN s USING (sku) WHERE sku > 0 GROUP BY sku HAVING sku < 9 ORDER BY sku;

-- In an ON, a window and an unselected order. Right: (1, 100, 1), (3, 300, 2).
-- propolis:fires RepairJoinUsing
SELECT sku, n, rank() OVER (ORDER BY sku) FROM p FULL JOIN s USING (sku)
JOIN (SELECT sku item, returned n FROM r) x ON sku = item ORDER BY -sku;

-- Two keys from two tables, and a semi join after them. Right: (2, 26, 20).
-- propolis:fires RepairJoinUsing
SELECT DISTINCT * FROM p JOIN s USING (sku) JOIN (SELECT 20 planned, 26 sold) x USING (planned, sold) LEFT SEMI JOIN s t ON t.sku = p.sku;

-- A CTE that is read twice, under a subquery. Right: 3.
-- propolis:fires RepairJoinUsing
WITH j AS (SELECT * FROM p FULL JOIN s USING (sku))
SELECT sku FROM j WHERE planned IS NULL AND sku IN (SELECT sku FROM j WHERE sold < 9);

-- A view keeps the columns that it was created with.
CREATE VIEW everything AS SELECT * FROM p FULL JOIN s USING (sku);
CREATE VIEW totals AS SELECT sku, sum(sold) n FROM p FULL JOIN s USING (sku) GROUP BY sku;
SHOW CREATE TABLE everything;
SELECT * FROM everything WHERE sku = 3;
-- propolis:fires RepairJoinUsing
SELECT sku, n FROM totals;

-- A created table has the right name over each column.
-- propolis:fires RepairJoinUsing
CREATE TABLE kept AS SELECT p.* FROM p JOIN s USING (sku);
SELECT sku, planned FROM kept;

-- A multi-insert, which CBO plans unless it has a star. Right: (5, 3) twice, and (10, 1).
CREATE TABLE other (sku INT, planned INT, sold INT);
-- propolis:fires RepairJoinUsing
FROM p FULL JOIN s USING (sku) INSERT OVERWRITE TABLE kept SELECT sold, sku WHERE sku = 3 INSERT OVERWRITE TABLE other SELECT sku, 0, 0;
-- propolis:fires RepairJoinUsing
FROM p FULL JOIN s USING (sku) INSERT INTO kept SELECT p.* WHERE sku = 1 INSERT OVERWRITE TABLE other SELECT * WHERE sku = 3;
SELECT * FROM kept UNION ALL SELECT sold, sku FROM other;

-- Hive reads these right.
-- propolis:skips RepairJoinUsing
SELECT * FROM p RIGHT JOIN s USING (sku) ORDER BY sku;
-- propolis:skips RepairJoinUsing
SELECT * FROM s JOIN p USING (sku) LEFT JOIN r USING (sku);
-- propolis:skips RepairJoinUsing
SELECT sku, count(*) FROM p FULL JOIN s USING (sku) GROUP BY s.sku;

-- A regular expression for columns. Right: the keys and what was sold.
set hive.support.quoted.identifiers=none;
-- propolis:fires RepairJoinUsing
SELECT `s.*` FROM p FULL JOIN s USING (sku);
set hive.support.quoted.identifiers=column;

-- Without CBO.
set hive.cbo.enable=false;
-- propolis:repairs RepairJoinUsing
SELECT * FROM p FULL JOIN s USING (sku) LEFT JOIN r USING (sku);
-- Right: (2, 1, 40).
-- propolis:fires RepairJoinUsing
SELECT sku, count(DISTINCT sku), sum(planned) FROM p JOIN s USING (sku) LEFT SEMI JOIN s t USING (sku) GROUP BY sku ORDER BY sku;
