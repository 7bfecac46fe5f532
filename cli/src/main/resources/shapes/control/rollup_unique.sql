-- Grouping sets whose keys together are nearly unique, so that grouping by all first merges no rows.

-- query
select count(*), sum(q) from (select sum(ws_quantity) q from web_sales group by ws_item_sk,
  ws_sold_date_sk grouping sets (ws_item_sk, ws_sold_date_sk)) t;

-- reference
select count(*), sum(q) from (select sum(q) q from (select ws_item_sk, ws_sold_date_sk,
  sum(ws_quantity) q from web_sales group by ws_item_sk, ws_sold_date_sk) s group by ws_item_sk,
  ws_sold_date_sk grouping sets (ws_item_sk, ws_sold_date_sk)) t;
