-- The subquery has 1 row a key.

-- query
select count(*) from web_sales a left semi join (select (c_customer_sk - c_customer_sk % 1) k,
  c_birth_day v from customer) c on ws_bill_customer_sk - ws_bill_customer_sk % 1 = c.k and
  ws_quantity < c.v;
