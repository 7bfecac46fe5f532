-- The large input has 2 times the rows of the small one.

-- query
select count(*) from (select ws_order_number, ws_item_sk from web_sales where ws_quantity <= 50
  intersect select ws_order_number, ws_item_sk from web_sales where ws_quantity <= 50 and
  ws_order_number % 2 = 0) t;
