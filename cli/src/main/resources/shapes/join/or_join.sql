-- A join on one key OR another, which Hive runs as a cross product.

-- query
select count(*), sum(c.c_birth_year) from customer c join (select * from web_returns where
  wr_returned_date_sk < 2451100) r on c.c_customer_sk = r.wr_refunded_customer_sk or
  c.c_current_addr_sk = r.wr_returning_addr_sk;

-- reference
with r as (select * from web_returns where wr_returned_date_sk < 2451100) select count(*), sum(y)
  from ( select c.c_birth_year y from customer c join r on c.c_customer_sk =
  r.wr_refunded_customer_sk union all select c.c_birth_year from customer c join r on
  c.c_current_addr_sk = r.wr_returning_addr_sk where (c.c_customer_sk = r.wr_refunded_customer_sk)
  is not true) u;
