-- A map join with five text columns of the broadcast side.
-- query
SELECT count(i_category), count(i_class), count(i_brand), count(i_product_name), count(i_color)
FROM store_sales JOIN item ON ss_item_sk = i_item_sk;
