-- The smaller join, shuffled.
-- setup
SET hive.auto.convert.join=false;
-- query
SELECT sum(i_manager_id) FROM store_sales JOIN item ON ss_item_sk = i_item_sk;
