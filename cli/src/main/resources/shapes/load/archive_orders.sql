-- A plain copy of a week of orders, partition by partition.

-- query
INSERT OVERWRITE TABLE o.t8 PARTITION (dt)
SELECT order_id, user_id, sku_id, region_id, status, qty, amount, pay_time, dt
FROM dwd_order
WHERE dt BETWEEN '2026-01-01' AND '2026-01-07';
