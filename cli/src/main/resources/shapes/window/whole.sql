-- A total over small whole partitions.

-- query
select count(*), max(t) from (select sum(ws_quantity) over (partition by ws_order_number) t from
  web_sales) x;
