-- Two reports from one scan.

-- query
FROM dwd_event
INSERT OVERWRITE TABLE o.t4 PARTITION (dt = '2026-01-07')
SELECT channel, count(*), count(DISTINCT user_id), count(DISTINCT session_id)
WHERE dt = '2026-01-07'
GROUP BY channel
INSERT OVERWRITE TABLE o.u4 PARTITION (dt = '2026-01-07')
SELECT platform, count(*), count(DISTINCT user_id), count(DISTINCT session_id)
WHERE dt = '2026-01-07'
GROUP BY platform;
