-- INTERSECT of a large input and a small one.

-- query
select count(*) from (select ss_customer_sk, ss_item_sk from store_sales intersect select
  wr_refunded_customer_sk, wr_item_sk from web_returns) t;

-- reference
select count(*) from (select distinct ss_customer_sk, ss_item_sk from store_sales s join (select
  distinct wr_refunded_customer_sk c, wr_item_sk i from web_returns) r on s.ss_customer_sk <=> r.c
  and s.ss_item_sk = r.i) t;
