-- Each user's last orders.

-- query
INSERT OVERWRITE TABLE o.t3 PARTITION (dt = '2026-01-07')
SELECT o.user_id, o.order_id, o.amount
FROM dwd_order o
JOIN (SELECT user_id, max(pay_time) m FROM dwd_order WHERE dt <= '2026-01-07' GROUP BY user_id) x ON o.user_id
  = x.user_id AND o.pay_time = x.m
WHERE o.dt <= '2026-01-07';
