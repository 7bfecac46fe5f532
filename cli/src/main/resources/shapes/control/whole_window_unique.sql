-- A sum over partitions of about one row, whose join would shuffle the rows three times.

-- query
select count(*) from (select ws_quantity, sum(ws_quantity) over (partition by ws_order_number,
  ws_item_sk) s from web_sales) t where ws_quantity = s;

-- reference
select count(*) from web_sales w join (select ws_order_number o, ws_item_sk i, sum(ws_quantity) s
  from web_sales group by ws_order_number, ws_item_sk) t on ws_order_number <=> o and ws_item_sk <=>
  i where ws_quantity = s;
