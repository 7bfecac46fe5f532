--! qt:dataset:a,e
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;

CREATE TABLE narrow (id INT, t TINYINT, c CHAR(3), s VARCHAR(3)) PARTITIONED BY (p INT) STORED AS ORC;
INSERT INTO narrow VALUES (1, 1, 'abc', 'abc', 1), (1, 1, 'abc', 'abc', 1), (2, NULL, NULL, NULL, NULL);

-- Right: 1, 2, 3, 5.
-- propolis:repairs RepairUnmatchableInList
SELECT id FROM a WHERE k NOT IN (0.5, 7.99);
-- Right: false for 1, twice, and NULL for 2, in every column.
-- propolis:fires RepairUnmatchableInList
SELECT id, t IN (300), c IN ('abcd'), s IN ('abcd', 'abc '), t IN ('x'), p IN (0.5) FROM narrow;
-- On a partition column. Right: 1 twice, and then 2.
-- propolis:fires RepairUnmatchableInList
SELECT id FROM narrow WHERE p NOT IN (0.5);
-- propolis:fires RepairUnmatchableInList
SELECT id FROM narrow WHERE (p IN (0.5)) IS NULL;
-- propolis:fires RepairUnmatchableInList
SELECT id FROM e WHERE k NOT IN (0.5);

-- In a row. Right: the first is NULL for 4 and else false, the second true for 2 and else false.
-- propolis:fires RepairUnmatchableInList
SELECT id, (k, v) IN ((0.5, 40)), (k, v) IN ((0.5, 10), (1, 20)) FROM a;
-- Hive fails if the row is not constant. Right: 1, 2, 4, 5.
-- propolis:fires RepairUnmatchableInList
SELECT id FROM a WHERE (k, v) NOT IN ((id - 1, 0.5));

-- Right: 1, 2, 3, 5, from the table and from the view.
-- propolis:fires RepairUnmatchableInList
CREATE TABLE kept AS SELECT id FROM a WHERE NOT (k IN (0.5));
SELECT * FROM kept;
CREATE VIEW unlisted AS SELECT id FROM a WHERE k NOT IN (0.5);
-- propolis:fires RepairUnmatchableInList
SELECT * FROM unlisted;

-- One constant fits.
-- propolis:skips RepairUnmatchableInList
SELECT id FROM a WHERE k NOT IN (0.5, 1);
-- A filter drops NULL and FALSE alike.
-- propolis:skips RepairUnmatchableInList
SELECT id FROM a WHERE id = 1 OR (v > 0 AND k IN (0.5));
-- The NULL was written.
-- propolis:skips RepairUnmatchableInList
SELECT id FROM a WHERE (k, v) IN ((1, 10), (NULL, 40));

-- Right: as above.
set hive.cbo.enable=false;
SELECT id, t IN (300), c IN ('abcd'), s IN ('abcd', 'abc '), t IN ('x') FROM narrow;
SELECT id FROM narrow WHERE p NOT IN (3000000000);
-- Right: no row.
SELECT id FROM a WHERE (k, v) IN ((3000000000, 40));
