-- A join on array_contains that looks for a single value in many arrays.

-- query
select count(*) from (select array(ws_bill_customer_sk, ws_ship_customer_sk, ws_bill_addr_sk,
  ws_ship_addr_sk) ids from web_sales) w join (select * from store where s_store_sk = 1) s on
  array_contains(w.ids, s.s_store_sk);
