-- Users who viewed, then filled a cart, then paid, by channel.

-- query
WITH steps AS (
  SELECT channel, user_id, min(CASE WHEN event_type = 'view' THEN event_time END) AS viewed,
    min(CASE WHEN event_type = 'cart' THEN event_time END) AS carted,
    max(CASE WHEN event_type = 'pay' THEN event_time END) AS paid
  FROM dwd_event
  WHERE dt BETWEEN '2026-01-01' AND '2026-01-07'
  GROUP BY channel, user_id)
INSERT OVERWRITE TABLE o.t4 PARTITION (dt = '2026-01-07')
SELECT channel, count(viewed), sum(if(carted > viewed, 1, 0)), sum(if(carted > viewed AND paid > carted, 1, 0))
FROM steps
GROUP BY channel;
