-- Two dimensions, both selective.

-- query
SELECT d_year, i_brand_id, i_brand, sum(ss_ext_sales_price)
FROM store_sales
JOIN date_dim ON ss_sold_date_sk = d_date_sk
JOIN item ON ss_item_sk = i_item_sk
WHERE d_moy = 11 AND i_manager_id = 8
GROUP BY d_year, i_brand_id, i_brand;
