-- A customer mart: the dimension with what each has bought and browsed.

-- query
WITH customers AS (
  SELECT * FROM dim_user WHERE dt = '2026-01-07'),
bought AS (
  SELECT user_id, min(dt) AS first_order, max(dt) AS last_order, count(*) AS orders,
    sum(CASE status WHEN 'paid' THEN amount WHEN 'refund' THEN -amount ELSE 0 END) AS net
  FROM dwd_order
  GROUP BY user_id),
browsed AS (
  SELECT user_id, count(DISTINCT session_id) AS sessions, max(event_time) AS last_seen
  FROM dwd_event
  GROUP BY user_id)
INSERT OVERWRITE TABLE o.t9 PARTITION (dt = '2026-01-07')
SELECT c.user_id, c.name, c.city, b.first_order, b.last_order, coalesce(b.orders, 0), coalesce(b.net, 0),
  coalesce(w.sessions, 0), w.last_seen
FROM customers c
LEFT JOIN bought b ON b.user_id = c.user_id
LEFT JOIN browsed w ON w.user_id = c.user_id;
