-- A rank in many partitions.

-- query
select count(*), max(t) from (select rank() over (partition by ws_item_sk order by ws_order_number)
  t from web_sales) x;
