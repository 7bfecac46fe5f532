-- Users without an earlier order.

-- query
INSERT OVERWRITE TABLE o.t2 PARTITION (dt = '2026-01-07')
SELECT a.user_id, min(a.pay_time)
FROM dwd_order a
LEFT JOIN (SELECT user_id FROM dwd_order WHERE dt < '2026-01-07' GROUP BY user_id) h ON a.user_id = h.user_id
WHERE a.dt = '2026-01-07' AND h.user_id IS NULL
GROUP BY a.user_id;
