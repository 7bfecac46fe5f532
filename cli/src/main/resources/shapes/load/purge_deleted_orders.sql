-- Orders that the source system deleted leave the transactional copy.

-- setup
SET hive.support.concurrency=true;
SET hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;

-- reset
DROP TABLE IF EXISTS o.orders_kept;
CREATE TABLE o.orders_kept STORED AS ORC TBLPROPERTIES ('transactional' = 'true') AS
SELECT order_id, user_id, status, amount FROM dwd_order WHERE dt < '2026-01-07';

-- query
DELETE FROM o.orders_kept
WHERE order_id IN (SELECT order_id FROM ods_order_cdc WHERE dt = '2026-01-07' AND op = 'D');
