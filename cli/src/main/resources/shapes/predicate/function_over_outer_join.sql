-- A filter on a function of the padded side of an outer join, which names partitions.

-- setup
create table if not exists sales_by_month partitioned by (sold_month) stored as orc as
  select ws_item_sk item, ws_order_number sale, ws_quantity quantity, ws_sales_price price,
  d_moy sold_month from web_sales join date_dim on ws_sold_date_sk = d_date_sk;

-- query
select count(*), sum(i.i_current_price) from item i left join sales_by_month s
  on s.item = i.i_item_sk where pmod(s.sold_month, 6) = 0;
