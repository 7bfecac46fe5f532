-- A running total whose order key has so few values that nothing is spilled.

-- query
select count(*), max(t) from (select sum(ws_quantity) over (partition by ws_web_site_sk order by
  ws_warehouse_sk) t from web_sales) x;
