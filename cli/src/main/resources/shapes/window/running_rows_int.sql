-- A running total over ROWS, which the vectorized operator streams.

-- query
select count(*), max(t) from (select sum(ws_quantity) over (partition by ws_item_sk order by
  ws_order_number rows between unbounded preceding and current row) t from web_sales) x;
