-- Conditional aggregates that each take one partition.

-- setup
create table if not exists sales_by_month partitioned by (sold_month) stored as orc as
  select ws_item_sk item, ws_order_number sale, ws_quantity quantity, ws_sales_price price,
  d_moy sold_month from web_sales join date_dim on ws_sold_date_sk = d_date_sk;

-- query
select sum(case when sold_month = 1 then price end), count(case when sold_month = 2 then 1 end)
  from sales_by_month;
