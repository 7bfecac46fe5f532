-- Two DISTINCT aggregates beside a plain one.

-- query
select ss_store_sk, count(distinct ss_customer_sk), count(distinct ss_item_sk), sum(ss_quantity)
  from store_sales group by ss_store_sk;

-- reference
select ss_store_sk, count(case when g=1 then ss_customer_sk end), count(case when g=2 then
  ss_item_sk end), sum(case when g=1 then q end) from (select ss_store_sk, ss_customer_sk,
  ss_item_sk, grouping__id g, sum(ss_quantity) q from store_sales group by ss_store_sk,
  ss_customer_sk, ss_item_sk grouping sets ((ss_store_sk, ss_customer_sk),(ss_store_sk,
  ss_item_sk))) t group by ss_store_sk;
