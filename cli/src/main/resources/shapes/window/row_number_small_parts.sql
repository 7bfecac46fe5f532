-- A row number in small partitions.

-- query
select count(*), max(t) from (select row_number() over (partition by ws_order_number order by
  ws_item_sk) t from web_sales) x;
