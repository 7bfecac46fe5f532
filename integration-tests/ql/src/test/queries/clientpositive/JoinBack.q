--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=ConvertSetOpToSemiJoin,PushSemiJoinBelowAggregate,PushAggregateBelowJoin;
set propolis.force=true;

CREATE TABLE keyed (id INT, p INT, PRIMARY KEY (id) DISABLE RELY);
INSERT INTO keyed VALUES (1, 1), (2, 1), (3, NULL);

-- Hive's rule would take the first column for the key. Right: (true, 1).
-- propolis:fires JoinBack
SELECT c, p FROM (SELECT DISTINCT p, p IS NOT NULL AND p >= id AS c FROM keyed) t INTERSECT SELECT v > 0, k FROM b;

-- The changed plan reads no table twice, and computes nothing from a key.
-- propolis:skips JoinBack
SELECT * FROM (SELECT k, sum(v) FROM a GROUP BY k) g WHERE k IN (SELECT k FROM b);

DROP TABLE keyed;
