-- A mailing list: products put in a cart in the last two days and not ordered since.

-- query
INSERT OVERWRITE TABLE o.t4 PARTITION (dt = '2026-01-07')
SELECT DISTINCT u.user_id, u.email, s.sku_name, s.price
FROM dwd_event e
JOIN dim_user u ON u.user_id = e.user_id AND u.dt = '2026-01-07'
JOIN dim_sku s ON s.sku_id = e.sku_id
WHERE e.dt >= '2026-01-06' AND e.event_type = 'cart'
  AND NOT EXISTS (
    SELECT 1 FROM dwd_order f WHERE f.dt >= '2026-01-06' AND f.user_id = e.user_id AND f.sku_id = e.sku_id);
