-- Users who viewed, and those of them who paid on the same day or later.

-- query
INSERT OVERWRITE TABLE o.t3 PARTITION (dt = '2026-01-07')
SELECT e.channel, count(DISTINCT e.user_id), count(DISTINCT o.user_id)
FROM dwd_event e
LEFT JOIN dwd_order o ON e.user_id = o.user_id AND o.dt >= e.dt AND o.status = 'paid'
WHERE e.dt >= '2026-01-05' AND e.event_type = 'view'
GROUP BY e.channel;
