-- The small side has 5 rows.

-- query
select count(*) from web_sales join (select * from store where s_store_sk <= 5) s on
  array_contains(array(ws_item_sk, ws_bill_customer_sk), s_store_sk);
