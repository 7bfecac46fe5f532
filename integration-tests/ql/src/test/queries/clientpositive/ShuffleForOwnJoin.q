--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
set propolis.force=true;
set propolis.rules.disabled=all;
set propolis.rules.enabled=ShuffleForOwnJoin,operator;
set hive.auto.convert.join=true;
set hive.auto.convert.join.noconditionaltask.size=1;
set hive.disable.unsafe.external.table.operations=false;
set mapreduce.job.reduces=3;

-- propolis:fires ShuffleForOwnJoin, JoinInBuckets
SELECT x.k, x.n, y.n FROM (SELECT k, count(*) n FROM a GROUP BY k) x LEFT JOIN (SELECT k, sum(v) n FROM b GROUP BY k) y ON x.k = y.k;
-- propolis:fires ShuffleForOwnJoin, JoinInBuckets
SELECT x.k, x.n, y.n FROM (SELECT k, count(*) n FROM a GROUP BY k) x LEFT JOIN (SELECT k, sum(v) n FROM e GROUP BY k) y ON x.k = y.k;

set hive.optimize.dynamic.partition.hashjoin=true;
-- propolis:fires ShuffleForOwnJoin, JoinInBuckets
SELECT a.id, b.id FROM a LEFT JOIN b ON a.k = b.k;
