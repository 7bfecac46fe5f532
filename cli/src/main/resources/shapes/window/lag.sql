-- The value of the row before.

-- query
select count(*), max(t) from (select lag(ws_quantity) over (partition by ws_bill_customer_sk order
  by ws_order_number, ws_item_sk) t from web_sales) x;
