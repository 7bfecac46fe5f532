-- A selective IN above a large GROUP BY.

-- query
select count(*), sum(q) from (select ss_customer_sk c, ss_item_sk i, sum(ss_quantity) q from
  store_sales group by ss_customer_sk, ss_item_sk) t where i in (select i_item_sk from item where
  i_manufact_id < 10);

-- reference
select count(*), sum(q) from (select ss_customer_sk c, ss_item_sk i, sum(ss_quantity) q from
  store_sales where ss_item_sk in (select i_item_sk from item where i_manufact_id < 10) group by
  ss_customer_sk, ss_item_sk) t;
