-- A map join with 18,000 rows.
-- query
SELECT sum(i_manager_id) FROM store_sales JOIN item ON ss_item_sk = i_item_sk;
