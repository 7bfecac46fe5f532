-- One read of the orders feeds the sales, the refunds and a control total.

-- query
FROM (
  SELECT f.order_id, f.user_id, f.status, f.amount, r.country
  FROM dwd_order f
  LEFT JOIN dim_region r ON r.region_id = f.region_id
  WHERE f.dt BETWEEN '2026-01-05' AND '2026-01-07') x
INSERT OVERWRITE TABLE o.t4 PARTITION (dt = '2026-01-07')
SELECT order_id, user_id, country, amount WHERE status = 'paid'
INSERT OVERWRITE TABLE o.u3 PARTITION (dt = '2026-01-07')
SELECT order_id, user_id, -amount WHERE status = 'refund'
INSERT OVERWRITE TABLE o.u4 PARTITION (dt = '2026-01-07')
SELECT country, status, count(*), sum(amount) GROUP BY country, status;
