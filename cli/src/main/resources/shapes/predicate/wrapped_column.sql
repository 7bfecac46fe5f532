-- A function of the column by which a table is sorted.

-- setup
create table if not exists sales_by_time stored as orc as
  select ws_item_sk item, ws_order_number sale, ws_quantity quantity, ws_sales_price price,
  cast(d_date as timestamp) sold_at, d_month_seq month_number,
  case when d_year = 2002 and d_moy > 9 then ws_coupon_amt end coupon
  from web_sales join date_dim on ws_sold_date_sk = d_date_sk order by sold_at;

-- query
select count(*), sum(price) from sales_by_time where to_date(sold_at) = '2001-03-15';
