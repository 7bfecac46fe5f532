-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.force=true;

CREATE TABLE s AS SELECT 1 id, 1 v UNION ALL SELECT NULL, 2;
CREATE TABLE pk (id INT, PRIMARY KEY (id) DISABLE RELY);
INSERT INTO pk VALUES (1), (1), (NULL);

-- propolis:fires RemoveUnusedOuterJoin
EXPLAIN CBO SELECT s.id FROM s LEFT JOIN pk ON s.id = pk.id WHERE s.v = 1;

set hive.optimize.constraints.join=false;

-- propolis:declines RemoveUnusedOuterJoin hive.optimize.constraints.join
SELECT s.id FROM s LEFT JOIN pk ON s.id = pk.id WHERE s.v = 1;

-- Uniqueness that the plan proves still counts.
-- propolis:fires RemoveUnusedOuterJoin
EXPLAIN CBO SELECT s.id FROM s LEFT JOIN (SELECT id, count(*) FROM s GROUP BY id) g ON s.id = g.id;

-- Hive would drop the DISTINCT of the rewritten plan, whatever the setting. Right: 1, NULL.
-- propolis:declines ConvertSetOpToSemiJoin hive.optimize.constraints.join
SELECT id FROM s INTERSECT SELECT id FROM pk;

-- NOT NULL is not trusted either. Right: 1, NULL.
CREATE TABLE nn (id INT NOT NULL DISABLE RELY);
INSERT INTO nn VALUES (1), (NULL);
-- propolis:fires ConvertSetOpToSemiJoin
SELECT id FROM s INTERSECT SELECT id FROM nn;
-- Right: none.
-- propolis:fires ConvertSetOpToSemiJoin
SELECT id FROM nn EXCEPT SELECT id FROM s;
