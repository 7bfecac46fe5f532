-- A bound on one side of an inequality, whose other side is sorted.

-- setup
create table if not exists sales_by_time stored as orc as
  select ws_item_sk item, ws_order_number sale, ws_quantity quantity, ws_sales_price price,
  cast(d_date as timestamp) sold_at, d_month_seq month_number,
  case when d_year = 2002 and d_moy > 9 then ws_coupon_amt end coupon
  from web_sales join date_dim on ws_sold_date_sk = d_date_sk order by sold_at;

-- query
select count(*), sum(s.price) from sales_by_time s join (select distinct wr_item_sk, d_month_seq
  from web_returns join date_dim on wr_returned_date_sk = d_date_sk where d_month_seq >= 1230) r
  on s.item = r.wr_item_sk and s.month_number > r.d_month_seq;
