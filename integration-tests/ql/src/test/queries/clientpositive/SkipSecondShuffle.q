--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
set propolis.force=true;
set propolis.rules.disabled=all;
set propolis.rules.enabled=operator;
set hive.auto.convert.join=true;
set hive.auto.convert.join.noconditionaltask.size=1;
set mapreduce.job.reduces=3;

CREATE TABLE c STORED AS ORC AS SELECT id, id k, v FROM a UNION ALL SELECT 9, NULL, 90;

-- propolis:fires SkipSecondShuffle
SELECT a.k, count(*), sum(b.v), count(DISTINCT b.id) FROM a JOIN b ON a.k = b.k GROUP BY a.k;

-- The rows of NULL stay together, and a grouping may have more keys.
-- propolis:fires SkipSecondShuffle
SELECT a.k, count(*), count(b.id) FROM a LEFT JOIN b ON a.k = b.k GROUP BY a.k;
-- propolis:fires SkipSecondShuffle
SELECT b.v, a.k, count(*) FROM a LEFT JOIN b ON a.k = b.k AND a.id <= b.id GROUP BY b.v, a.k;
-- propolis:fires SkipSecondShuffle
SELECT a.k, count(*) FROM a LEFT JOIN e ON a.k = e.k GROUP BY a.k;

-- Several inputs on one key.
-- propolis:fires SkipSecondShuffle
SELECT a.id, b.id, c.id FROM a JOIN b ON a.k = b.k JOIN c ON a.k = c.k;
-- propolis:fires SkipSecondShuffle
SELECT a.id, b.id, c.id FROM a LEFT JOIN b ON a.k = b.k FULL JOIN c ON a.k = c.k;
-- propolis:fires SkipSecondShuffle
SELECT a.id, b.id, c.id FROM a LEFT JOIN b ON a.k = b.k LEFT JOIN c ON a.k <=> c.k;
-- propolis:fires SkipSecondShuffle
SELECT c.id, x.id FROM c LEFT JOIN (SELECT a.id, a.k FROM a JOIN b ON a.k = b.k) x ON c.k = x.k;
-- propolis:fires SkipSecondShuffle
SELECT a.k, count(*), sum(c.v) FROM a LEFT JOIN b ON a.k = b.k LEFT JOIN (SELECT k, v FROM c UNION ALL SELECT k, v FROM e) c ON a.k = c.k GROUP BY a.k;

CREATE TABLE written (k INT, n BIGINT) STORED AS ORC;
-- propolis:fires SkipSecondShuffle
INSERT OVERWRITE TABLE written SELECT a.k, count(*) FROM a JOIN b ON a.k = b.k GROUP BY a.k;
-- Right: 4 for 1, and 1 for 2.
SELECT * FROM written;

set hive.vectorized.execution.enabled=false;
-- propolis:fires SkipSecondShuffle
SELECT a.k, count(*) FROM a LEFT JOIN b ON a.k = b.k LEFT JOIN c ON a.k = c.k GROUP BY a.k;
