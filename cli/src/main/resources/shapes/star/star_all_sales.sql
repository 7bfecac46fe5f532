-- Three dimensions, none with a filter.

-- query
SELECT d_year, s_store_name, i_manager_id, sum(ss_quantity), sum(ss_ext_sales_price)
FROM store_sales
JOIN date_dim ON ss_sold_date_sk = d_date_sk
JOIN store ON ss_store_sk = s_store_sk
JOIN item ON ss_item_sk = i_item_sk
GROUP BY d_year, s_store_name, i_manager_id;
