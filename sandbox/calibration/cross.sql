-- A cross product with 12 rows.
-- query
SELECT count(*) FROM store_sales JOIN store ON ss_item_sk < s_store_sk OR ss_quantity > s_floor_space;
