-- A running total in a few large partitions, with many ties.

-- query
select count(*), max(t) from (select sum(ws_quantity) over (partition by ws_warehouse_sk order by
  ws_sold_date_sk) t from web_sales) x;
