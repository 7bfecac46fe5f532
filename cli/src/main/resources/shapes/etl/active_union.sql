-- Daily, three-day and weekly users, stacked.

-- query
INSERT OVERWRITE TABLE o.t3 PARTITION (dt = '2026-01-07')
SELECT '1d', platform, count(DISTINCT user_id)
FROM dwd_event
WHERE dt = '2026-01-07'
GROUP BY platform
UNION ALL
SELECT '3d', platform, count(DISTINCT user_id)
FROM dwd_event
WHERE dt BETWEEN '2026-01-05' AND '2026-01-07'
GROUP BY platform
UNION ALL
SELECT '7d', platform, count(DISTINCT user_id)
FROM dwd_event
WHERE dt BETWEEN '2026-01-01' AND '2026-01-07'
GROUP BY platform;
