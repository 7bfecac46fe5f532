-- A moving average over seven rows.

-- query
select count(*), max(t) from (select avg(ws_quantity) over (partition by ws_item_sk order by
  ws_order_number rows between 6 preceding and current row) t from web_sales) x;
