-- A funnel as one aggregate a step, joined again.

-- query
WITH e AS (SELECT user_id, channel, event_type FROM dwd_event WHERE dt = '2026-01-07'), v AS (SELECT channel,
  count(DISTINCT user_id) n FROM e WHERE event_type = 'view' GROUP BY channel), c AS (SELECT channel,
  count(DISTINCT user_id) n FROM e WHERE event_type = 'cart' GROUP BY channel), p AS (SELECT channel,
  count(DISTINCT user_id) n FROM e WHERE event_type = 'pay' GROUP BY channel)
INSERT OVERWRITE TABLE o.t4 PARTITION (dt = '2026-01-07')
SELECT v.channel, v.n, c.n, p.n
FROM v
LEFT JOIN c ON v.channel = c.channel
LEFT JOIN p ON v.channel = p.channel;
