-- The first row of partitions of about one row, of which an aggregate can drop none early.

-- query
select count(*), sum(ws_net_paid) from (select ws_net_paid, row_number() over (partition by
  ws_order_number, ws_item_sk order by ws_quantity desc nulls last) rn from web_sales) t where rn = 1;

-- reference
select count(*), sum(m.col2) from (select max(struct(ws_quantity, ws_net_paid)) m from web_sales
  group by ws_order_number, ws_item_sk) t;
