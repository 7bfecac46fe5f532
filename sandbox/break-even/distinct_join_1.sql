-- The discarded side has 1 row a key.

-- query
select count(*) from (select distinct ws_item_sk from web_sales join (select (c_customer_sk -
  c_customer_sk % 1) k from customer) c on ws_bill_customer_sk - ws_bill_customer_sk % 1 = c.k) t;
