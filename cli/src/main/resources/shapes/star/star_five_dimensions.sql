-- Five dimensions, selective together.

-- query
SELECT s_store_name, i_class, c_birth_country, count(*), sum(ss_ext_sales_price)
FROM store_sales
JOIN date_dim ON ss_sold_date_sk = d_date_sk
JOIN item ON ss_item_sk = i_item_sk
JOIN customer ON ss_customer_sk = c_customer_sk
JOIN household_demographics ON ss_hdemo_sk = hd_demo_sk
JOIN store ON ss_store_sk = s_store_sk
WHERE d_year = 2000 AND i_category = 'Electronics' AND c_birth_month = 6 AND hd_dep_count < 5
GROUP BY s_store_name, i_class, c_birth_country;
