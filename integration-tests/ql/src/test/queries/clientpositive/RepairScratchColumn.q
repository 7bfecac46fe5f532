-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.vectorized.execution.enabled=true;
set hive.fetch.task.conversion=none;
set hive.stats.column.autogather=false;

set hive.auto.convert.join=true;

CREATE TABLE parcels (id INT, sent STRING, state STRING) STORED AS ORC;
CREATE TABLE days (d DATE) STORED AS ORC;
INSERT INTO parcels VALUES (1, '04/05/2026', 'lost'), (2, '04/05/2026', ' delivered'), (3, '04/05/2026', 'late'), (4, '05/05/2026', 'lost'), (5, '04/05/2026', NULL);
INSERT INTO days VALUES ('2026-05-04');
CREATE VIEW advice AS
SELECT id, CASE WHEN upper(trim(state)) = 'DELIVERED' THEN 'nothing more to do' WHEN upper(trim(state)) = 'LOST' THEN 'refund the customer' ELSE 'wait' END text
FROM parcels
WHERE CAST(concat(substr(trim(sent), 7, 4), '-', substr(trim(sent), 4, 2), '-', substr(trim(sent), 1, 2)) AS DATE) IN (SELECT d FROM days);

-- Right: nothing more to do, refund the customer, and wait twice.
-- propolis:except 4.2.1 its vectorizer has no such fault
-- propolis:repairs RepairScratchColumn
SELECT text FROM advice;

-- No earlier operator has freed a column.
-- propolis:skips RepairScratchColumn
SELECT CASE WHEN upper(trim(state)) = 'LOST' THEN 'refund' WHEN upper(trim(state)) = 'LATE' THEN 'wait' END FROM parcels;

-- A number is not needed again once it has been read.
-- propolis:skips RepairScratchColumn
SELECT (id + 1) * 2 + (id + 3) * 4 FROM parcels WHERE (id + 5) * 6 + 7 IN (SELECT id * 6 + 37 FROM parcels);
