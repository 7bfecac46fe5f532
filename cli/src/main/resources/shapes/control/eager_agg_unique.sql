-- A sum over a join whose key is unique, so that aggregating first merges no rows.

-- query
select wr_reason_sk, sum(ws_quantity), count(*) from web_sales join web_returns on ws_order_number
  = wr_order_number and ws_item_sk = wr_item_sk group by wr_reason_sk;

-- reference
select wr_reason_sk, sum(q), sum(n) from (select ws_order_number, ws_item_sk, sum(ws_quantity) q,
  count(*) n from web_sales group by ws_order_number, ws_item_sk) s join web_returns on
  ws_order_number = wr_order_number and ws_item_sk = wr_item_sk group by wr_reason_sk;
