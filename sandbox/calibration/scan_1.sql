-- A scan of one column.
-- query
SELECT sum(ss_item_sk) FROM store_sales;
