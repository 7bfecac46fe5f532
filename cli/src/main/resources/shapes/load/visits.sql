-- Events cut into visits at gaps of half an hour, one row a visit.

-- query
WITH gaps AS (
  SELECT user_id, event_id, event_time, event_type, duration,
    unix_timestamp(event_time)
      - lag(unix_timestamp(event_time)) OVER (PARTITION BY user_id ORDER BY event_time, event_id) AS gap
  FROM dwd_event
  WHERE dt = '2026-01-07'),
numbered AS (
  SELECT *, sum(if(gap IS NULL OR gap > 1800, 1, 0))
    OVER (PARTITION BY user_id ORDER BY event_time, event_id ROWS UNBOUNDED PRECEDING) AS visit
  FROM gaps)
INSERT OVERWRITE TABLE o.t7 PARTITION (dt = '2026-01-07')
SELECT user_id, visit, min(event_time), max(event_time), count(*), sum(duration), max(if(event_type = 'pay', 1, 0))
FROM numbered
GROUP BY user_id, visit;
