-- The smaller input of the full join is too large to broadcast.
-- query
SELECT count(ws_order_number), count(wr_order_number), sum(wr_return_quantity)
FROM web_sales FULL JOIN (SELECT * FROM web_returns UNION ALL SELECT * FROM web_returns) r
ON ws_order_number = wr_order_number AND ws_item_sk = wr_item_sk;
