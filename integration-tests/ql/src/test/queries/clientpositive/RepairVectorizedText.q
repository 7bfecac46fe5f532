-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.vectorized.execution.enabled=true;
set hive.fetch.task.conversion=none;
set hive.stats.column.autogather=false;

CREATE TABLE notes (id INT, body STRING) STORED AS ORC;
INSERT INTO notes VALUES (1, 'ref 7 paid'), (2, concat('ref 8', chr(10), 'paid')), (3, concat('ref', chr(10), '9 paid')),
  (4, concat('ref 1 paid', chr(10))), (5, 'a_b'), (6, 'a\\_b'), (7, 'axb'), (8, NULL), (9, 'a_b');
CREATE TABLE cells (id INT, s STRING) STORED AS ORC;
INSERT INTO cells VALUES (1, '12'), (2, ' 12'), (3, '1-2'), (4, ''), (5, NULL), (6, '2024-02-29'), (7, '2024-2-3'), (8, '007'), (9, '2024-02-29 10:11:12');
CREATE TABLE unfilled (s STRING) STORED AS ORC;

EXPLAIN VECTORIZATION ONLY EXPRESSION SELECT id FROM notes WHERE trim(body) LIKE 'ref__%paid';

-- Right: 1, 2, 3.
-- propolis:repairs RepairVectorizedText
SELECT id FROM notes WHERE body LIKE 'ref__%paid';

-- Right: true for 5 and 9 alone.
-- propolis:repairs RepairVectorizedText
SELECT id, body LIKE 'a\\_%' FROM notes;

-- propolis:fires RepairVectorizedText
SELECT id FROM notes WHERE id = 7 OR NOT (body LIKE 'ref__%paid' OR body LIKE '%\\_b');

-- Right: 12 for 1 and 2, and no number for 3.
-- propolis:repairs RepairVectorizedText
SELECT id, CAST(s AS INT), CAST(s AS DOUBLE) FROM cells;

-- Right: NULL for all but 6, 7 and 9.
-- propolis:fires RepairVectorizedText
SELECT id, date_add(s, id), datediff(s, '2024-01-01'), CAST(s AS DATE FORMAT 'YYYY-MM-DD') FROM cells;

-- propolis:fires RepairVectorizedText
SELECT id, substr(s, 2, -1) FROM cells;

CREATE TABLE kept (n BIGINT) STORED AS ORC;
-- propolis:fires RepairVectorizedText
INSERT INTO kept SELECT sum(CAST(s AS INT)) FROM cells WHERE id <= 2;
SELECT * FROM kept;

-- propolis:fires RepairVectorizedText
SELECT s FROM unfilled WHERE s LIKE 'a_';

-- With CBO, a cast to DATE reads the text.
set hive.cbo.enable=false;
-- propolis:repairs RepairVectorizedText
SELECT id, year(s), month(s), day(s), hour(s) FROM cells;

-- The rows that a shortcut leaves are checked too.
set propolis.rules.enabled=repair,RunFunctionsOnBatches;
set propolis.force=true;
-- propolis:fires RepairVectorizedText, RunFunctionsOnBatches
SELECT id, year(trim(s)), month(s), day(s), hour(s) FROM cells;
set hive.cbo.enable=true;

-- Hive matches these rightly.
-- propolis:skips RepairVectorizedText
SELECT id, body LIKE 'ref%', body LIKE '%ref%paid%', substr(body, 2, 1) FROM notes;

set hive.vectorized.execution.enabled=false;
-- propolis:skips RepairVectorizedText
SELECT id FROM notes WHERE body LIKE 'ref__%paid';
