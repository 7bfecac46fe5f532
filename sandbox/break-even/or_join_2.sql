-- The small side has 2 rows.

-- query
select count(*) from store_sales join (select * from store where s_store_sk <= 2) s on ss_item_sk =
  s_store_sk or ss_customer_sk = s_market_id;
