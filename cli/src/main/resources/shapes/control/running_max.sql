-- A running maximum over RANGE, for which the row operator reads the frame again for each row.

-- query
select count(*), max(t) from (select max(ws_quantity) over (partition by ws_item_sk order by
  ws_order_number) t from web_sales) x;
