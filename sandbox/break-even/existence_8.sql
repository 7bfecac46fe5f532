-- The subquery has 8 rows a key.

-- query
select count(*) from web_sales a left semi join (select (c_customer_sk - c_customer_sk % 8) k,
  c_birth_day v from customer) c on ws_bill_customer_sk - ws_bill_customer_sk % 8 = c.k and
  ws_quantity < c.v;
