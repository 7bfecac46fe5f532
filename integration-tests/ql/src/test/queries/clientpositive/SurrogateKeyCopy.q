--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=SplitDisjunctiveJoin;
set propolis.force=true;
set hive.exec.check.crossproducts=false;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;

CREATE TABLE keyed (sk BIGINT DEFAULT surrogate_key(), x INT NOT NULL) STORED AS ORC TBLPROPERTIES ('transactional' = 'true');

-- Hive merges the projections over the rewritten join.
-- propolis:fires SurrogateKeyCopy
INSERT INTO keyed SELECT sk, max(id) FROM (SELECT surrogate_key() sk, a.id FROM a JOIN b ON a.k = b.k OR a.v = b.v) t GROUP BY sk;
-- propolis:fires SurrogateKeyCopy
INSERT INTO keyed (x) SELECT a.id FROM a JOIN b ON a.k = b.k OR a.v = b.v;
-- Right: 12, 12.
SELECT count(*), count(DISTINCT sk) FROM keyed;

-- In several tasks. Right: 17, 17.
set mapreduce.job.reduces=3;
-- propolis:fires SurrogateKeyCopy
INSERT INTO keyed SELECT sk, max(id) FROM (SELECT surrogate_key() sk, id FROM (
  SELECT a.id FROM a LEFT JOIN b ON a.k = b.k OR a.v = b.v GROUP BY a.id) g) t GROUP BY sk;
SELECT count(*), count(DISTINCT sk) FROM keyed;

DROP TABLE keyed;
