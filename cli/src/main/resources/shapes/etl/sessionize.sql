-- Sessions that end after half an hour without an event.

-- query
INSERT OVERWRITE TABLE o.t4 PARTITION (dt = '2026-01-07')
SELECT user_id, sid, min(event_time), count(*)
FROM (SELECT user_id, event_time, sum(if(gap IS NULL OR gap > 1800, 1, 0)) OVER (PARTITION BY user_id ORDER BY
  event_time) sid FROM (SELECT user_id, event_time, unix_timestamp(event_time)-unix_timestamp(lag(event_time)
  OVER (PARTITION BY user_id ORDER BY event_time)) gap FROM dwd_event WHERE dt = '2026-01-07') a) b
GROUP BY user_id, sid;
