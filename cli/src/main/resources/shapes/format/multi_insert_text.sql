-- Two summaries in one pass over text.

-- setup
CREATE TABLE IF NOT EXISTS o.orders_text STORED AS TEXTFILE AS SELECT * FROM dwd_order;
CREATE TABLE IF NOT EXISTS o.by_user (user_id string, revenue decimal(26, 2)) STORED AS ORC;
CREATE TABLE IF NOT EXISTS o.by_sku (sku_id bigint, buyers bigint) STORED AS ORC;

-- query
FROM o.orders_text
INSERT OVERWRITE TABLE o.by_user SELECT user_id, sum(amount) GROUP BY user_id
INSERT OVERWRITE TABLE o.by_sku SELECT sku_id, count(DISTINCT user_id) GROUP BY sku_id;
