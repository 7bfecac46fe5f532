-- The three best-selling articles of each category.

-- query
INSERT OVERWRITE TABLE o.t3 PARTITION (dt = '2026-01-07')
SELECT category, sku_id, amount
FROM (SELECT s.category, o.sku_id, sum(o.amount) amount, rank() OVER (PARTITION BY s.category ORDER BY
  sum(o.amount) DESC) r FROM dwd_order o JOIN dim_sku s ON o.sku_id = s.sku_id WHERE o.dt <= '2026-01-07'
  GROUP BY s.category, o.sku_id) t
WHERE r <= 3;
