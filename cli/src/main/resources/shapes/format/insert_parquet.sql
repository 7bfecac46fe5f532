-- Totals for each customer, from Parquet to Parquet.

-- setup
CREATE TABLE IF NOT EXISTS o.orders_parquet STORED AS PARQUET AS SELECT * FROM dwd_order;
CREATE TABLE IF NOT EXISTS o.totals_parquet (user_id string, orders bigint, revenue decimal(26, 2), last_paid string) STORED AS PARQUET;

-- query
INSERT OVERWRITE TABLE o.totals_parquet
SELECT user_id, count(*) AS orders, sum(amount) AS revenue, max(pay_time) AS last_paid
FROM o.orders_parquet GROUP BY user_id;
