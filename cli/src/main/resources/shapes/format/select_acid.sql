-- A report on a table with transactions.

-- setup
SET hive.support.concurrency=true;
SET hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
CREATE TABLE IF NOT EXISTS o.orders_acid STORED AS ORC TBLPROPERTIES ('transactional' = 'true') AS SELECT * FROM dwd_order;

-- query
SELECT s.category, r.region, count(DISTINCT o.user_id) AS buyers, sum(o.amount) AS revenue
FROM o.orders_acid o JOIN dim_sku s ON o.sku_id = s.sku_id JOIN dim_region r ON o.region_id = r.region_id
WHERE o.status = 'paid'
GROUP BY s.category, r.region;
