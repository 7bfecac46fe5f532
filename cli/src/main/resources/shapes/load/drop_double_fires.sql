-- Events that a client sent twice within a minute are kept once, and written by day.

-- query
INSERT OVERWRITE TABLE o.t7 PARTITION (dt)
SELECT event_id, user_id, session_id, event_type, page, sku_id, event_time, dt
FROM (
  SELECT *, row_number() OVER (PARTITION BY user_id, event_type, substr(event_time, 1, 16) ORDER BY event_id) AS rn
  FROM dwd_event
  WHERE dt BETWEEN '2026-01-06' AND '2026-01-07') e
WHERE rn = 1
DISTRIBUTE BY dt;
