-- Active users and their events by month of registration and day.

-- query
INSERT OVERWRITE TABLE o.t5 PARTITION (dt = '2026-01-07')
SELECT c.cohort, e.dt, c.members, count(DISTINCT e.user_id), count(*)
FROM dwd_event e
JOIN (
  SELECT user_id, substr(reg_date, 1, 7) AS cohort, count(*) OVER (PARTITION BY substr(reg_date, 1, 7)) AS members
  FROM dim_user
  WHERE dt = '2026-01-07') c ON c.user_id = e.user_id
WHERE e.dt BETWEEN '2026-01-01' AND '2026-01-07'
GROUP BY c.cohort, e.dt, c.members;
