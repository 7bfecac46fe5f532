-- Each customer's last order, as a new transactional table.

-- setup
SET hive.support.concurrency=true;
SET hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
CREATE TABLE IF NOT EXISTS o.orders_acid STORED AS ORC TBLPROPERTIES ('transactional' = 'true') AS SELECT * FROM dwd_order;

-- reset
DROP TABLE IF EXISTS o.last_acid;

-- query
CREATE TABLE o.last_acid STORED AS ORC TBLPROPERTIES ('transactional' = 'true') AS
SELECT order_id, user_id, amount FROM (
  SELECT *, row_number() OVER (PARTITION BY user_id ORDER BY order_id DESC, dt) AS n FROM o.orders_acid) ranked
WHERE n = 1;
