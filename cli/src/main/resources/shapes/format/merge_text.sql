-- A day's totals from text, merged into those of the earlier days.

-- setup
SET hive.support.concurrency=true;
SET hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
CREATE TABLE IF NOT EXISTS o.orders_text STORED AS TEXTFILE AS SELECT * FROM dwd_order;

-- reset
DROP TABLE IF EXISTS o.merged;
CREATE TABLE o.merged STORED AS ORC TBLPROPERTIES ('transactional' = 'true') AS
SELECT user_id, sum(amount) AS revenue FROM dwd_order WHERE dt < '2026-01-07' GROUP BY user_id;

-- query
MERGE INTO o.merged t
USING (SELECT user_id, sum(amount) AS revenue FROM o.orders_text WHERE dt = '2026-01-07' GROUP BY user_id) s
ON t.user_id = s.user_id
WHEN MATCHED THEN UPDATE SET revenue = t.revenue + s.revenue
WHEN NOT MATCHED THEN INSERT VALUES (s.user_id, s.revenue);
