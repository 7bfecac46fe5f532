-- HAVING on the maximum of the partition column.

-- setup
create table if not exists sales_by_month partitioned by (sold_month) stored as orc as
  select ws_item_sk item, ws_order_number sale, ws_quantity quantity, ws_sales_price price,
  d_moy sold_month from web_sales join date_dim on ws_sold_date_sk = d_date_sk;

-- query
select count(*), sum(last_month) from (select item, max(sold_month) last_month from sales_by_month
  group by item having max(sold_month) >= 12) t;
