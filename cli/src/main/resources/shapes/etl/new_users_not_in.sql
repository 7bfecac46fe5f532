-- Users without an earlier event.

-- query
INSERT OVERWRITE TABLE o.t1 PARTITION (dt = '2026-01-07')
SELECT DISTINCT user_id
FROM dwd_event
WHERE dt = '2026-01-07' AND user_id NOT IN (SELECT user_id FROM dwd_event WHERE dt < '2026-01-07');

-- reference
INSERT OVERWRITE TABLE o.t1 PARTITION (dt = '2026-01-07')
SELECT user_id
FROM dwd_event
WHERE dt <= '2026-01-07' AND user_id IS NOT NULL
GROUP BY user_id HAVING min(dt) = '2026-01-07';
