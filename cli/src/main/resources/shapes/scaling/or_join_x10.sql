-- or_join with ten times the rows on both sides, so a hundred times the pairs.

-- setup
create table or_customers stored as orc as select c_customer_sk + n * 100000 c_customer_sk,
  c_current_addr_sk + n * 50000 c_current_addr_sk, c_birth_year from customer lateral view
  explode(array(0, 1, 2, 3, 4, 5, 6, 7, 8, 9)) copies as n;
create table or_returns stored as orc as select wr_returned_date_sk, wr_refunded_customer_sk + n *
  100000 wr_refunded_customer_sk, wr_returning_addr_sk + n * 50000 wr_returning_addr_sk from
  web_returns lateral view explode(array(0, 1, 2, 3, 4, 5, 6, 7, 8, 9)) copies as n;

-- query
select count(*), sum(c.c_birth_year) from or_customers c join (select * from or_returns where
  wr_returned_date_sk < 2451100) r on c.c_customer_sk = r.wr_refunded_customer_sk or
  c.c_current_addr_sk = r.wr_returning_addr_sk;

-- reference
with r as (select * from or_returns where wr_returned_date_sk < 2451100) select count(*), sum(y)
  from (select c.c_birth_year y from or_customers c join r on c.c_customer_sk =
  r.wr_refunded_customer_sk union all select c.c_birth_year from or_customers c join r on
  c.c_current_addr_sk = r.wr_returning_addr_sk where (c.c_customer_sk = r.wr_refunded_customer_sk)
  is not true) u;
