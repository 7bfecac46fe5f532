-- A distinct count beside a sum, in groups of about one row, which grouping twice shuffles twice.

-- query
select count(*), sum(c), sum(q) from (select count(distinct ws_promo_sk) c, sum(ws_quantity) q from
  web_sales group by ws_order_number, ws_item_sk) t;

-- reference
select count(*), sum(c), sum(q) from (select count(ws_promo_sk) c, sum(q) q from (select
  ws_order_number, ws_item_sk, ws_promo_sk, sum(ws_quantity) q from web_sales group by
  ws_order_number, ws_item_sk, ws_promo_sk) s group by ws_order_number, ws_item_sk) t;
