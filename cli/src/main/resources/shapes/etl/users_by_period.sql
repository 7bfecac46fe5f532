-- Sales and distinct buyers of three periods.

-- query
INSERT OVERWRITE TABLE o.t7 PARTITION (dt = '2026-01-07')
SELECT s.brand, sum(if(o.dt = '2026-01-07', amount, 0)), sum(if(o.dt >= '2026-01-05', amount, 0)),
  sum(amount), count(DISTINCT if(o.dt = '2026-01-07', user_id, NULL)), count(DISTINCT if(o.dt >= '2026-01-05',
  user_id, NULL)), count(DISTINCT user_id)
FROM dwd_order o
LEFT JOIN dim_sku s ON o.sku_id = s.sku_id
WHERE o.dt BETWEEN '2026-01-01' AND '2026-01-07'
GROUP BY s.brand;

-- reference
INSERT OVERWRITE TABLE o.t7 PARTITION (dt = '2026-01-07')
SELECT brand, sum(a), sum(b), sum(c), count(if(m = '2026-01-07', user_id, NULL)), count(if(m >= '2026-01-05',
  user_id, NULL)), count(user_id)
FROM (SELECT s.brand, user_id, sum(if(o.dt = '2026-01-07', amount, 0)) a, sum(if(o.dt >= '2026-01-05', amount,
  0)) b, sum(amount) c, max(o.dt) m FROM dwd_order o LEFT JOIN dim_sku s ON o.sku_id = s.sku_id WHERE o.dt
  BETWEEN '2026-01-01' AND '2026-01-07' GROUP BY s.brand, user_id) t
GROUP BY brand;
