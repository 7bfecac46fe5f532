-- The subquery has 3 rows a key.

-- query
select count(*) from web_sales a left semi join (select (c_customer_sk - c_customer_sk % 3) k,
  c_birth_day v from customer) c on ws_bill_customer_sk - ws_bill_customer_sk % 3 = c.k and
  ws_quantity < c.v;
