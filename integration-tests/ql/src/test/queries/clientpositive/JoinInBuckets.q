--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
set propolis.force=true;
set propolis.rules.disabled=all;
set propolis.rules.enabled=operator;
set hive.auto.convert.join=false;
set mapreduce.job.reduces=3;
EXPLAIN SELECT a.id, b.id, b.v FROM a LEFT JOIN b ON a.k = b.k AND a.v > 10 AND a.id < b.id;
SELECT a.id, b.id, b.v FROM a LEFT JOIN b ON a.k = b.k AND a.v > 10 AND a.id < b.id;
SELECT a.id, b.id, b.v FROM a FULL JOIN b ON a.k = b.k;
SELECT a.id FROM a WHERE k IN (SELECT k FROM b);
set hive.auto.convert.join=true;
set hive.explain.user=true;
EXPLAIN SELECT a.id, b.id, b.v FROM a LEFT JOIN b ON a.k = b.k AND a.v > 10 AND a.id < b.id;
SELECT a.id, b.id, b.v FROM a LEFT JOIN b ON a.k = b.k AND a.v > 10 AND a.id < b.id;
SELECT a.id FROM a WHERE k IN (SELECT k FROM b);
set hive.auto.convert.join.noconditionaltask.size=1;
set mapreduce.job.reduces=1;
EXPLAIN SELECT a.k, count(*) FROM a JOIN b ON a.k = b.k JOIN (SELECT v k FROM a) c ON a.k = c.k GROUP BY a.k;
SELECT a.k, count(*) FROM a JOIN b ON a.k = b.k GROUP BY a.k;
