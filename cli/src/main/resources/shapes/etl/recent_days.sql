-- Each row is repeated for the periods that it falls into.

-- query
INSERT OVERWRITE TABLE o.t4 PARTITION (dt = '2026-01-07')
SELECT days, channel, count(DISTINCT user_id), sum(duration)
FROM dwd_event
LATERAL VIEW explode(array(1, 3, 7)) r AS days
WHERE dt <= '2026-01-07' AND dt >= date_add('2026-01-07', 1-days)
GROUP BY days, channel;
