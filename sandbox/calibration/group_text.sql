-- Grouping the rows of probe_wide by its five text columns.
-- query
SELECT max(n) FROM (SELECT count(*) n FROM store_sales JOIN item ON ss_item_sk = i_item_sk
GROUP BY i_category, i_class, i_brand, i_product_name, i_color) t;
