-- Each paid order of the day goes to the channel of its buyer's last click on that product's category.

-- query
WITH clicks AS (
  SELECT e.user_id, s.category, e.channel, e.event_time, e.event_id
  FROM dwd_event e
  JOIN dim_sku s ON s.sku_id = e.sku_id
  WHERE e.dt BETWEEN '2026-01-01' AND '2026-01-07' AND e.event_type = 'click'),
touched AS (
  SELECT p.order_id, p.amount, c.channel,
    row_number() OVER (PARTITION BY p.order_id ORDER BY c.event_time DESC, c.event_id DESC) AS rn
  FROM dwd_order p
  JOIN dim_sku s ON s.sku_id = p.sku_id
  LEFT JOIN clicks c ON c.user_id = p.user_id AND c.category = s.category AND c.event_time <= p.pay_time
  WHERE p.dt = '2026-01-07' AND p.status = 'paid')
INSERT OVERWRITE TABLE o.t3 PARTITION (dt = '2026-01-07')
SELECT order_id, coalesce(channel, 'direct'), amount
FROM touched
WHERE rn = 1;
