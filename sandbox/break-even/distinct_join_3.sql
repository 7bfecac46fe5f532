-- The discarded side has 3 rows a key.

-- query
select count(*) from (select distinct ws_item_sk from web_sales join (select (c_customer_sk -
  c_customer_sk % 3) k from customer) c on ws_bill_customer_sk - ws_bill_customer_sk % 3 = c.k) t;
