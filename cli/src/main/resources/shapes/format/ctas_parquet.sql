-- Each customer's last order, as a new Parquet table.

-- setup
CREATE TABLE IF NOT EXISTS o.orders_parquet STORED AS PARQUET AS SELECT * FROM dwd_order;

-- reset
DROP TABLE IF EXISTS o.last_parquet;

-- query
CREATE TABLE o.last_parquet STORED AS PARQUET AS
SELECT order_id, user_id, amount FROM (
  SELECT *, row_number() OVER (PARTITION BY user_id ORDER BY order_id DESC, dt) AS n FROM o.orders_parquet) ranked
WHERE n = 1;
