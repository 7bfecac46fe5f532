-- Traffic and sales of each product and day, side by side.

-- query
WITH traffic AS (
  SELECT dt, sku_id, sum(if(event_type = 'view', 1, 0)) AS page_views, sum(if(event_type = 'cart', 1, 0)) AS carts
  FROM dwd_event
  WHERE dt >= '2026-01-01'
  GROUP BY dt, sku_id),
sales AS (
  SELECT dt, sku_id, sum(qty) AS units, sum(amount) AS revenue
  FROM dwd_order
  WHERE dt >= '2026-01-01' AND status = 'paid'
  GROUP BY dt, sku_id)
INSERT OVERWRITE TABLE o.t5 PARTITION (dt)
SELECT coalesce(t.sku_id, s.sku_id), nvl(t.page_views, 0), nvl(t.carts, 0), nvl(s.units, 0), nvl(s.revenue, 0),
  coalesce(t.dt, s.dt)
FROM traffic t
FULL JOIN sales s ON s.dt = t.dt AND s.sku_id = t.sku_id;
