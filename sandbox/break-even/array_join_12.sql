-- The small side has 12 rows.

-- query
select count(*) from web_sales join (select * from store where s_store_sk <= 12) s on
  array_contains(array(ws_item_sk, ws_bill_customer_sk), s_store_sk);
