-- An incremental model: the day's orders are added to each customer's totals.

-- setup
SET hive.support.concurrency=true;
SET hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;

-- reset
DROP TABLE IF EXISTS o.customer_totals;
CREATE TABLE o.customer_totals STORED AS ORC TBLPROPERTIES ('transactional' = 'true') AS
SELECT user_id, count(*) AS orders, cast(sum(amount) AS decimal(18, 2)) AS revenue, max(pay_time) AS last_paid
FROM dwd_order
WHERE dt < '2026-01-07' AND status = 'paid'
GROUP BY user_id;

-- query
MERGE INTO o.customer_totals t
USING (
  SELECT user_id, count(*) AS orders, sum(amount) AS revenue, max(pay_time) AS last_paid
  FROM dwd_order
  WHERE dt = '2026-01-07' AND status = 'paid'
  GROUP BY user_id) s
ON t.user_id = s.user_id
WHEN MATCHED THEN UPDATE SET orders = t.orders + s.orders, revenue = t.revenue + s.revenue, last_paid = s.last_paid
WHEN NOT MATCHED THEN INSERT VALUES (s.user_id, s.orders, s.revenue, s.last_paid);
