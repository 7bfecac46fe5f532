-- A plain copy from text to ORC, which has nothing to optimize.

-- setup
CREATE TABLE IF NOT EXISTS o.orders_text STORED AS TEXTFILE AS SELECT * FROM dwd_order;

-- reset
DROP TABLE IF EXISTS o.copied;

-- query
CREATE TABLE o.copied STORED AS ORC AS SELECT * FROM o.orders_text;
