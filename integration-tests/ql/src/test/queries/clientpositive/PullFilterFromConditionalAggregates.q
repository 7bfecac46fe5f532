--! qt:dataset:a,e
-- SORT_QUERY_RESULTS
-- Fuzzer shape: CONDITIONAL_AGGREGATES
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=PullFilterFromConditionalAggregates;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- propolis:fires PullFilterFromConditionalAggregates
SELECT avg(if(k = 1, v, NULL)), count(DISTINCT CASE WHEN k > 1 THEN id END), max(2 * if(k < 3, NULL, k)) FROM a;
-- propolis:fires PullFilterFromConditionalAggregates
SELECT sum(CASE WHEN k = 1 THEN v END), count(CASE WHEN k = 2 THEN 1 END) FROM e;
-- propolis:fires PullFilterFromConditionalAggregates
SELECT id, max(CASE WHEN k = 1 THEN v END) FROM a GROUP BY id HAVING count(CASE WHEN k = 1 THEN 1 END) > 0;
-- propolis:fires PullFilterFromConditionalAggregates
SELECT id % 2, sum(CASE WHEN k < 3 THEN v ELSE 0 END) FROM a GROUP BY id % 2
  HAVING sum(CASE WHEN k < 3 THEN v ELSE 0 END) > 0;

-- The partition of NULLs is kept. Right: 7.
CREATE TABLE parted (id INT, k INT) PARTITIONED BY (p INT) STORED AS ORC;
INSERT INTO parted VALUES (1, 1, NULL), (2, 2, 3), (3, 3, 4), (3, 3, 4);
-- propolis:fires PullFilterFromConditionalAggregates
SELECT sum(CASE WHEN p = 3 THEN NULL ELSE id END) FROM parted;
DROP TABLE parted;
