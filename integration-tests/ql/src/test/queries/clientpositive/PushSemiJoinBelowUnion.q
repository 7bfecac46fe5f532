--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
set hive.exec.check.crossproducts=false;
set propolis.force=true;
set propolis.rules.disabled=all;
set propolis.rules.enabled=PushSemiJoinBelowUnion,PushSemiJoinBelowAggregate,repair;
set hive.auto.convert.join=true;

-- propolis:fires PushSemiJoinBelowUnion, PushSemiJoinBelowAggregate
EXPLAIN CBO SELECT * FROM (SELECT k, count(*) n FROM a GROUP BY k UNION ALL SELECT k, count(*) FROM b GROUP BY k) u
WHERE k IN (SELECT id FROM b z);

-- Duplicates within and across branches, NULL keys, and an empty branch.
-- propolis:fires PushSemiJoinBelowUnion
SELECT * FROM (SELECT k FROM a UNION ALL SELECT k FROM b UNION ALL SELECT k FROM e UNION ALL SELECT k FROM a) u WHERE k IN (SELECT k FROM b z);

set hive.auto.convert.join=false;

-- propolis:fires PushSemiJoinBelowUnion
SELECT * FROM (SELECT k FROM a UNION ALL SELECT v FROM b) u WHERE NOT EXISTS (SELECT 1 FROM b z WHERE z.k = u.k);

-- propolis:fires PushSemiJoinBelowUnion
SELECT * FROM (SELECT k FROM a UNION SELECT k FROM b) u WHERE NOT EXISTS (SELECT 1 FROM e WHERE e.k = u.k);

set hive.auto.convert.join=true;
set propolis.explain=off;

-- propolis:declines PushSemiJoinBelowUnion other rows a second time
EXPLAIN CBO SELECT * FROM (SELECT k FROM a UNION ALL SELECT k FROM b) u WHERE k IN (SELECT id FROM b z WHERE rand() < 0.5);

-- propolis:declines PushSemiJoinBelowUnion other rows a second time
EXPLAIN CBO SELECT * FROM (SELECT k FROM a UNION ALL SELECT k FROM b) u WHERE k IN (SELECT id FROM b z LIMIT 1);

set propolis.force=false;

-- propolis:declines PushSemiJoinBelowUnion no branch has work to save
EXPLAIN CBO SELECT * FROM (SELECT k FROM a UNION ALL SELECT k FROM b) u WHERE k IN (SELECT id FROM b z WHERE v = 10);

CREATE TABLE many (k INT, v INT) STORED AS ORC;
ALTER TABLE many UPDATE STATISTICS SET ('numRows' = '1000000');
ALTER TABLE many UPDATE STATISTICS FOR COLUMN k SET ('numDVs' = '1000', 'numNulls' = '0', 'lowValue' = '1', 'highValue' = '1000');

ALTER TABLE many UPDATE STATISTICS FOR COLUMN k SET ('numDVs' = '400000', 'highValue' = '400000');
-- propolis:fires PushSemiJoinBelowUnion
EXPLAIN CBO SELECT * FROM (SELECT k, sum(v) s FROM many GROUP BY k UNION ALL SELECT k, id FROM a) u WHERE k IN (SELECT id FROM b);

-- propolis:declines PushSemiJoinBelowUnion costs too much to repeat
EXPLAIN CBO SELECT * FROM (SELECT k, sum(v) s FROM many GROUP BY k UNION ALL SELECT k, id FROM a) u
WHERE k IN (SELECT k + 1 k FROM many WHERE k < 100 AND md5(sha1(md5(sha1(md5(cast(k AS STRING)))))) IS NOT NULL);

-- propolis:declines PushSemiJoinBelowUnion no branch has work to save
EXPLAIN CBO SELECT * FROM (SELECT k FROM many UNION ALL SELECT k FROM a) u WHERE k IN (SELECT id FROM b);

set hive.stats.fetch.column.stats=false;
-- propolis:declines PushSemiJoinBelowUnion statistics are missing or guessed
EXPLAIN CBO SELECT * FROM (SELECT k, sum(v) s FROM many GROUP BY k UNION ALL SELECT k, id FROM a) u WHERE k IN (SELECT id FROM b);
