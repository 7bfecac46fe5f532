-- The small side has 2 rows.

-- query
select count(*) from store_sales join (select * from store where s_store_sk <= 2) s on ss_item_sk
  between s_number_employees and s_number_employees + s_market_id;
