-- An accumulating snapshot: when each order first reached each status, beside the order itself.

-- query
WITH milestones AS (
  SELECT order_id, min(if(status = 'new', update_time, NULL)) AS created,
    min(if(status = 'paid', update_time, NULL)) AS paid, min(if(status = 'ship', update_time, NULL)) AS shipped,
    min(if(status = 'done', update_time, NULL)) AS done, count(*) AS changes
  FROM ods_order_cdc
  WHERE dt = '2026-01-07' AND op <> 'D'
  GROUP BY order_id)
INSERT OVERWRITE TABLE o.t9 PARTITION (dt = '2026-01-07')
SELECT f.order_id, f.user_id, f.amount, m.created, m.paid, m.shipped, m.done, m.changes,
  unix_timestamp(m.shipped) - unix_timestamp(m.paid)
FROM dwd_order f
JOIN milestones m ON m.order_id = f.order_id
WHERE f.dt >= '2026-01-01';
