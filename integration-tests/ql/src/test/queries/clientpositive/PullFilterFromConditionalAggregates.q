--! qt:dataset:a,e,large
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=PullFilterFromConditionalAggregates;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- propolis:fires PullFilterFromConditionalAggregates
EXPLAIN CBO SELECT sum(CASE WHEN k = 1 THEN v END), count(CASE WHEN k = 2 THEN 1 END) FROM a;
-- propolis:fires PullFilterFromConditionalAggregates
SELECT avg(if(k = 1, v, NULL)), count(DISTINCT CASE WHEN k > 1 THEN id END), max(2 * if(k < 3, NULL, k)) FROM a;
-- propolis:fires PullFilterFromConditionalAggregates
SELECT sum(CASE WHEN k = 1 THEN v END), count(CASE WHEN k = 2 THEN 1 END) FROM e;
-- propolis:fires PullFilterFromConditionalAggregates
SELECT id, max(CASE WHEN k = 1 THEN v END) FROM a GROUP BY id HAVING count(CASE WHEN k = 1 THEN 1 END) > 0;
-- propolis:fires PullFilterFromConditionalAggregates
SELECT id % 2, sum(CASE WHEN k < 3 THEN v ELSE 0 END) FROM a GROUP BY id % 2
  HAVING sum(CASE WHEN k < 3 THEN v ELSE 0 END) > 0;

-- propolis:skips PullFilterFromConditionalAggregates
EXPLAIN CBO SELECT sum(CASE WHEN k = 1 THEN v END), count(*) FROM a;
-- propolis:skips PullFilterFromConditionalAggregates
EXPLAIN CBO SELECT count(CASE WHEN k = 1 THEN v ELSE 0 END) FROM a;
-- propolis:declines PullFilterFromConditionalAggregates would vanish
EXPLAIN CBO SELECT id FROM a GROUP BY id HAVING count(CASE WHEN k = 1 THEN 1 END) = 0;
-- propolis:declines PullFilterFromConditionalAggregates ELSE 0
EXPLAIN CBO SELECT sum(CASE WHEN k = 1 THEN v ELSE 0 END) FROM a;
-- propolis:declines PullFilterFromConditionalAggregates ELSE 0
EXPLAIN CBO SELECT id FROM a GROUP BY id HAVING sum(CASE WHEN k = 1 THEN v ELSE 0 END) >= 0;
-- propolis:declines PullFilterFromConditionalAggregates not known to skip NULL
EXPLAIN CBO SELECT collect_set(CASE WHEN k = 1 THEN v END) FROM a;
-- propolis:declines PullFilterFromConditionalAggregates not deterministic
EXPLAIN CBO SELECT sum(CASE WHEN rand() < 0.5 THEN v END) FROM a;

-- The partition of NULLs is kept. Right: 7.
CREATE TABLE parted (id INT, k INT) PARTITIONED BY (p INT) STORED AS ORC;
INSERT INTO parted VALUES (1, 1, NULL), (2, 2, 3), (3, 3, 4), (3, 3, 4);
-- propolis:fires PullFilterFromConditionalAggregates
SELECT sum(CASE WHEN p = 3 THEN NULL ELSE id END) FROM parted;
DROP TABLE parted;

set propolis.force=false;
-- propolis:fires PullFilterFromConditionalAggregates
EXPLAIN CBO SELECT sum(CASE WHEN k = 1 THEN v END), sum(CASE WHEN k = 2 THEN v END) FROM large;
-- propolis:declines PullFilterFromConditionalAggregates take most rows
EXPLAIN CBO SELECT sum(CASE WHEN g = 1 THEN v END), sum(CASE WHEN g = 2 THEN v END) FROM large;
set hive.stats.fetch.column.stats=false;
-- propolis:declines PullFilterFromConditionalAggregates statistics are missing or guessed
EXPLAIN CBO SELECT sum(CASE WHEN k = 1 THEN v END) FROM large;
