-- Customers in fifths by recency, frequency and money.

-- query
WITH totals AS (
  SELECT user_id, max(pay_time) AS last_paid, count(*) AS orders, sum(amount) AS spent
  FROM dwd_order
  WHERE status = 'paid' AND dt BETWEEN '2026-01-01' AND '2026-01-07'
  GROUP BY user_id)
INSERT OVERWRITE TABLE o.t5 PARTITION (dt = '2026-01-07')
SELECT user_id, spent, ntile(5) OVER (ORDER BY last_paid, user_id), ntile(5) OVER (ORDER BY orders, user_id),
  ntile(5) OVER (ORDER BY spent, user_id)
FROM totals;
