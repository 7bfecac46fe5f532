-- Scalar subqueries over one table that differ in their filters.

-- query
select (select count(*) from store_sales where ss_quantity between 1 and 20), (select
  sum(ss_net_paid) from store_sales where ss_quantity between 1 and 20), (select max(ss_list_price)
  from store_sales where ss_quantity between 1 and 20), (select count(*) from store_sales where
  ss_quantity between 21 and 40), (select sum(ss_net_paid) from store_sales where ss_quantity
  between 21 and 40), (select max(ss_list_price) from store_sales where ss_quantity between 21 and
  40), (select count(*) from store_sales where ss_quantity between 41 and 60), (select
  sum(ss_net_paid) from store_sales where ss_quantity between 41 and 60), (select max(ss_list_price)
  from store_sales where ss_quantity between 41 and 60), (select count(*) from store_sales where
  ss_quantity between 61 and 80), (select sum(ss_net_paid) from store_sales where ss_quantity
  between 61 and 80), (select max(ss_list_price) from store_sales where ss_quantity between 61 and
  80) from reason where r_reason_sk = 1;

-- reference
select count(case when ss_quantity between 1 and 20 then 1 end), sum(case when ss_quantity between 1
  and 20 then ss_net_paid end), max(case when ss_quantity between 1 and 20 then ss_list_price end),
  count(case when ss_quantity between 21 and 40 then 1 end), sum(case when ss_quantity between 21
  and 40 then ss_net_paid end), max(case when ss_quantity between 21 and 40 then ss_list_price end),
  count(case when ss_quantity between 41 and 60 then 1 end), sum(case when ss_quantity between 41
  and 60 then ss_net_paid end), max(case when ss_quantity between 41 and 60 then ss_list_price end),
  count(case when ss_quantity between 61 and 80 then 1 end), sum(case when ss_quantity between 61
  and 80 then ss_net_paid end), max(case when ss_quantity between 61 and 80 then ss_list_price end)
  from store_sales;
