-- Each user's longest run of active days.

-- query
WITH active AS (
  SELECT DISTINCT user_id, dt FROM dwd_event WHERE dt BETWEEN '2026-01-01' AND '2026-01-07'),
runs AS (
  SELECT user_id, count(*) AS length_days
  FROM (SELECT user_id, date_sub(dt, row_number() OVER (PARTITION BY user_id ORDER BY dt)) AS anchor FROM active) a
  GROUP BY user_id, anchor)
INSERT OVERWRITE TABLE o.t3 PARTITION (dt = '2026-01-07')
SELECT user_id, max(length_days), sum(length_days)
FROM runs
GROUP BY user_id;
