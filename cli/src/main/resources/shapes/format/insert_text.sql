-- Totals for each customer, from text to text.

-- setup
CREATE TABLE IF NOT EXISTS o.orders_text STORED AS TEXTFILE AS SELECT * FROM dwd_order;
CREATE TABLE IF NOT EXISTS o.totals_text (user_id string, orders bigint, revenue decimal(26, 2), last_paid string) STORED AS TEXTFILE;

-- query
INSERT OVERWRITE TABLE o.totals_text
SELECT user_id, count(*) AS orders, sum(amount) AS revenue, max(pay_time) AS last_paid
FROM o.orders_text GROUP BY user_id;
