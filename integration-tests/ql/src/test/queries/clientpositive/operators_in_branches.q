--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
-- Our operators in the branches of a multi-insert, and in a MERGE.
set propolis.force=true;
set propolis.rules.disabled=all;
set propolis.rules.enabled=operator;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;

CREATE TABLE grouped (k INT, n BIGINT) STORED AS ORC;
CREATE TABLE ranked (k INT, n BIGINT) STORED AS ORC;
CREATE TABLE sorted (k INT, n BIGINT) STORED AS ORC;

-- propolis:fires JoinInBuckets, AggregateInBuckets, WindowInBuckets, SortInBuckets
FROM a JOIN b ON a.k = b.k
INSERT INTO grouped SELECT b.v, sum(a.id) WHERE a.id > 1 GROUP BY b.v
INSERT INTO ranked SELECT a.id, rank() OVER (PARTITION BY a.k ORDER BY a.v DESC)
INSERT INTO sorted SELECT a.id, b.v DISTRIBUTE BY a.id SORT BY b.v;
SELECT 'grouped', * FROM grouped UNION ALL SELECT 'ranked', * FROM ranked UNION ALL SELECT 'sorted', * FROM sorted;

-- Without CBO, and with a join in one branch.
set hive.auto.convert.join=true;
-- propolis:fires JoinByFlatTable, AggregateInBuckets, WindowInBuckets, SortInBuckets
FROM a
INSERT OVERWRITE TABLE grouped SELECT k, count(*) WHERE a.k IN (SELECT b.k FROM b) GROUP BY k
INSERT OVERWRITE TABLE ranked SELECT id, sum(v) OVER (ORDER BY id)
INSERT OVERWRITE TABLE sorted SELECT id, v ORDER BY id;
SELECT 'grouped', * FROM grouped UNION ALL SELECT 'ranked', * FROM ranked UNION ALL SELECT 'sorted', * FROM sorted;

CREATE TABLE latest (k INT, v INT) STORED AS ORC TBLPROPERTIES ('transactional' = 'true');
INSERT INTO latest VALUES (1, 0), (2, 0), (7, 0);

-- The grouping is Hive's check that no row is matched twice.
-- propolis:fires JoinByFlatTable, AggregateInBuckets, WindowInBuckets
MERGE INTO latest t
USING (SELECT k, v FROM (SELECT k, v, row_number() OVER (PARTITION BY k ORDER BY id DESC) r FROM a) x WHERE r = 1) s ON t.k = s.k
WHEN MATCHED AND s.v IS NULL THEN DELETE WHEN MATCHED THEN UPDATE SET v = s.v WHEN NOT MATCHED THEN INSERT VALUES (s.k, s.v);
-- Right: (1, 20), (3, 50), (7, 0) and (NULL, 40).
SELECT * FROM latest;

set hive.auto.convert.join=false;
-- propolis:fires JoinInBuckets, AggregateInBuckets
MERGE INTO latest t USING (SELECT k, count(*) n FROM b WHERE k IS NOT NULL GROUP BY k) s ON t.k = s.k
WHEN MATCHED THEN UPDATE SET v = t.v + s.n WHEN NOT MATCHED THEN INSERT VALUES (s.k, s.n);
-- Right: 22 for 1, and the new (2, 1).
SELECT * FROM latest;
