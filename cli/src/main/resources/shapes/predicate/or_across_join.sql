-- An OR over two tables, in which each branch names a partition.

-- setup
create table if not exists sales_by_month partitioned by (sold_month) stored as orc as
  select ws_item_sk item, ws_order_number sale, ws_quantity quantity, ws_sales_price price,
  d_moy sold_month from web_sales join date_dim on ws_sold_date_sk = d_date_sk;

-- query
select count(*), sum(s.price) from sales_by_month s join item i on s.item = i.i_item_sk
  where (s.sold_month = 1 and s.price < i.i_current_price)
  or (s.sold_month = 7 and s.price > i.i_current_price);
