-- Orders with the latest snapshot of their users.

-- query
INSERT OVERWRITE TABLE o.t6 PARTITION (dt = '2026-01-07')
SELECT o.order_id, o.user_id, u.level, u.city, s.category, o.amount
FROM dwd_order o
LEFT JOIN (SELECT * FROM dim_user WHERE dt = (SELECT max(dt) FROM dim_user)) u ON o.user_id = u.user_id
LEFT JOIN dim_sku s ON o.sku_id = s.sku_id
WHERE o.dt = '2026-01-07';

-- reference
INSERT OVERWRITE TABLE o.t6 PARTITION (dt = '2026-01-07')
SELECT o.order_id, o.user_id, u.level, u.city, s.category, o.amount
FROM dwd_order o
LEFT JOIN (SELECT * FROM dim_user WHERE dt = '2026-01-07') u ON o.user_id = u.user_id
LEFT JOIN dim_sku s ON o.sku_id = s.sku_id
WHERE o.dt = '2026-01-07';
