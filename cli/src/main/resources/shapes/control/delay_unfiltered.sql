-- The join keeps every row, so computing after it would only carry more columns.
-- query
SELECT sum(ss_quantity * ss_sales_price), max(s_store_name) FROM store_sales JOIN store ON ss_store_sk = s_store_sk;
