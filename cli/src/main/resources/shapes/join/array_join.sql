-- A join on array_contains, which Hive runs as a cross product.

-- query
select count(*) from (select array(wr_refunded_customer_sk, wr_returning_customer_sk) ids from
  web_returns where wr_returned_date_sk < 2451100) r join customer c on array_contains(r.ids,
  c.c_customer_sk);

-- reference
select count(*) from (select id from (select array(wr_refunded_customer_sk,
  wr_returning_customer_sk) ids from web_returns where wr_returned_date_sk < 2451100) r lateral view
  explode(array_distinct(ids)) e as id) r join customer c on r.id = c.c_customer_sk;
