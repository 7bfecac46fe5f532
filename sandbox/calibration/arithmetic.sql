-- Eight operations on integers.
-- query
SELECT sum((ss_item_sk * 3 + 1) % 7 * 5 + ss_item_sk * 11 - ss_item_sk % 13) FROM store_sales;
