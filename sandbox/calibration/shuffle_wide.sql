-- The same with five more columns.
-- setup
SET hive.auto.convert.join=false;
-- query
SELECT sum(i_manager_id + ss_customer_sk + ss_quantity + ss_store_sk + ss_promo_sk + ss_addr_sk)
FROM store_sales JOIN item ON ss_item_sk = i_item_sk;
