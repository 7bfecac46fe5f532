--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=ConvertSetOpToSemiJoin,PushSemiJoinBelowAggregate,PushAggregateBelowJoin;
set propolis.force=true;

CREATE TABLE keyed (id INT, p INT, PRIMARY KEY (id) DISABLE RELY);
INSERT INTO keyed VALUES (1, 1), (2, 1), (3, NULL);
CREATE TABLE flags (f BOOLEAN, k INT) PARTITIONED BY (q INT);

-- Hive's rule would take the computed column for the key. Right: no row.
-- propolis:fires JoinBack
SELECT c, p FROM (SELECT DISTINCT p, p IS NOT NULL AND p >= id AS c FROM keyed) t INTERSECT SELECT f, k FROM flags;

-- The changed plan reads a table twice. Right: 1, 2, 3.
-- propolis:fires JoinBack
SELECT id FROM keyed INTERSECT SELECT id FROM keyed WHERE p = 1 OR p IS NULL;

-- The changed plan reads no table twice, and computes nothing from a key.
-- propolis:skips JoinBack
SELECT * FROM (SELECT k, sum(v) FROM a GROUP BY k) g WHERE k IN (SELECT k FROM b);

DROP TABLE keyed;
DROP TABLE flags;
