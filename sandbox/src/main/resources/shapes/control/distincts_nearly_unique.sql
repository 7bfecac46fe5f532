-- Grouping by each value apart would double the groups.
-- query
SELECT i_category, count(*), count(DISTINCT ws_order_number), count(DISTINCT ws_net_paid)
FROM web_sales JOIN item ON ws_item_sk = i_item_sk GROUP BY i_category;
