-- Each brand's daily revenue, its running total, and its share of the category.

-- query
INSERT OVERWRITE TABLE o.t6 PARTITION (dt = '2026-01-07')
SELECT f.dt, s.category, s.brand, sum(f.amount),
  sum(sum(f.amount)) OVER (PARTITION BY s.category, s.brand ORDER BY f.dt),
  round(sum(f.amount) / sum(sum(f.amount)) OVER (PARTITION BY s.category, f.dt), 4)
FROM dwd_order f
JOIN dim_sku s ON s.sku_id = f.sku_id
WHERE f.dt BETWEEN '2026-01-01' AND '2026-01-07' AND f.status = 'paid'
GROUP BY f.dt, s.category, s.brand;
