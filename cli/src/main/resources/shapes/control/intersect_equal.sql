-- INTERSECT of two inputs of the same size.

-- query
select count(*) from (select ws_bill_customer_sk, ws_item_sk from web_sales intersect select
  ws_ship_customer_sk, ws_item_sk from web_sales) t;
