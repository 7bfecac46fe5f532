-- Two summaries in one pass over a transactional table.

-- setup
SET hive.support.concurrency=true;
SET hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
CREATE TABLE IF NOT EXISTS o.orders_acid STORED AS ORC TBLPROPERTIES ('transactional' = 'true') AS SELECT * FROM dwd_order;
CREATE TABLE IF NOT EXISTS o.by_user (user_id string, revenue decimal(26, 2)) STORED AS ORC;
CREATE TABLE IF NOT EXISTS o.by_sku (sku_id bigint, buyers bigint) STORED AS ORC;

-- query
FROM o.orders_acid
INSERT OVERWRITE TABLE o.by_user SELECT user_id, sum(amount) GROUP BY user_id
INSERT OVERWRITE TABLE o.by_sku SELECT sku_id, count(DISTINCT user_id) GROUP BY sku_id;
