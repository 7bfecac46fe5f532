-- The last change of each order, merged into an ACID table.

-- setup
SET hive.support.concurrency=true;
SET hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;

-- reset
DROP TABLE IF EXISTS o.order_acid;
CREATE TABLE o.order_acid STORED AS ORC TBLPROPERTIES ('transactional' = 'true') AS
SELECT order_id, user_id, status, amount FROM dwd_order WHERE order_id < 200000;

-- query
MERGE INTO o.order_acid t
USING (SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY order_id ORDER BY update_time DESC, seq DESC)
  rn FROM ods_order_cdc WHERE dt = '2026-01-07') x WHERE rn = 1) s ON t.order_id = s.order_id WHEN MATCHED AND
  s.op = 'D' THEN DELETE WHEN MATCHED THEN UPDATE SET status = s.status, amount = s.amount WHEN NOT MATCHED
  THEN
INSERT VALUES (s.order_id, s.user_id, s.status, s.amount);
