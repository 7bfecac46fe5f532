-- A funnel as conditional distinct counts.

-- query
INSERT OVERWRITE TABLE o.t5 PARTITION (dt = '2026-01-07')
SELECT channel, count(DISTINCT CASE WHEN event_type = 'view' THEN user_id END), count(DISTINCT CASE WHEN
  event_type = 'click' THEN user_id END), count(DISTINCT CASE WHEN event_type = 'cart' THEN user_id END),
  count(DISTINCT CASE WHEN event_type = 'pay' THEN user_id END)
FROM dwd_event
WHERE dt BETWEEN '2026-01-01' AND '2026-01-07'
GROUP BY channel;
