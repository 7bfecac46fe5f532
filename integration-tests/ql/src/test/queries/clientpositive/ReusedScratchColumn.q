-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set hive.auto.convert.join=true;
set propolis.force=true;

CREATE TABLE parcels (id INT, sent STRING, state STRING) STORED AS ORC;
CREATE TABLE days (d DATE) STORED AS ORC;
INSERT INTO parcels VALUES (1, '04/05/2026', 'lost'), (2, '04/05/2026', ' delivered'), (3, '04/05/2026', 'late'), (4, '05/05/2026', 'lost');
INSERT INTO days VALUES ('2026-05-04');
CREATE VIEW advice AS
SELECT id, CASE WHEN upper(trim(state)) = 'DELIVERED' THEN 'nothing more to do' WHEN upper(trim(state)) = 'LOST' THEN 'refund the customer' ELSE 'wait' END text
FROM parcels
WHERE CAST(concat(substr(trim(sent), 7, 4), '-', substr(trim(sent), 4, 2), '-', substr(trim(sent), 1, 2)) AS DATE) IN (SELECT d FROM days);

-- The plan changes, since it loses its outer join. Right: nothing more to do, refund the customer, wait.
SELECT text FROM advice LEFT JOIN (SELECT DISTINCT id FROM parcels) unused ON advice.id = unused.id;

set propolis.rules.disabled=ReusedScratchColumn,operator;
-- propolis:except 4.2.1 its vectorizer has no such fault
SELECT text FROM advice LEFT JOIN (SELECT DISTINCT id FROM parcels) unused ON advice.id = unused.id;
