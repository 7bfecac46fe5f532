-- array_join with ten times the rows on both sides, so a hundred times the pairs.

-- setup
create table array_customers stored as orc as select c_customer_sk + n * 100000 c_customer_sk from
  customer lateral view explode(array(0, 1, 2, 3, 4, 5, 6, 7, 8, 9)) copies as n;
create table array_returns stored as orc as select wr_returned_date_sk, wr_refunded_customer_sk + n
  * 100000 wr_refunded_customer_sk, wr_returning_customer_sk + n * 100000 wr_returning_customer_sk
  from web_returns lateral view explode(array(0, 1, 2, 3, 4, 5, 6, 7, 8, 9)) copies as n;

-- query
select count(*) from (select array(wr_refunded_customer_sk, wr_returning_customer_sk) ids from
  array_returns where wr_returned_date_sk < 2451100) r join array_customers c on
  array_contains(r.ids, c.c_customer_sk);

-- reference
select count(*) from (select id from (select array(wr_refunded_customer_sk,
  wr_returning_customer_sk) ids from array_returns where wr_returned_date_sk < 2451100) r lateral view
  explode(array_distinct(ids)) e as id) r join array_customers c on r.id = c.c_customer_sk;
