-- SORT_QUERY_RESULTS
set propolis.force=true;

CREATE TABLE s AS SELECT 1 id, 1 v UNION ALL SELECT NULL, 2;
CREATE TABLE pk (id INT, PRIMARY KEY (id) DISABLE RELY);
INSERT INTO pk VALUES (1), (1), (NULL);

-- propolis:fires RemoveUnusedOuterJoin
EXPLAIN CBO SELECT s.id FROM s LEFT JOIN pk ON s.id = pk.id WHERE s.v = 1;

set hive.optimize.constraints.join=false;

-- propolis:declines RemoveUnusedOuterJoin not proven unique
SELECT s.id FROM s LEFT JOIN pk ON s.id = pk.id WHERE s.v = 1;

-- Uniqueness that the plan proves still counts.
-- propolis:fires RemoveUnusedOuterJoin
EXPLAIN CBO SELECT s.id FROM s LEFT JOIN (SELECT id, count(*) FROM s GROUP BY id) g ON s.id = g.id;

-- The key is not taken for NOT NULL either. Right: 1, NULL.
SELECT id FROM s INTERSECT SELECT id FROM pk;
-- Right: none.
SELECT id FROM pk EXCEPT SELECT id FROM s;
