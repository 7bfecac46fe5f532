-- One row a user from three daily aggregates, joined on the coalesced key.

-- query
INSERT OVERWRITE TABLE o.t4 PARTITION (dt = '2026-01-07')
SELECT coalesce(e.user_id, s.user_id, c.user_id), e.n, s.amount, c.n
FROM (SELECT user_id, count(*) n FROM dwd_event WHERE dt = '2026-01-07' GROUP BY user_id) e
FULL JOIN (SELECT user_id, sum(amount) amount FROM dwd_order WHERE dt = '2026-01-07' GROUP BY user_id) s ON
  e.user_id = s.user_id
FULL JOIN (SELECT user_id, count(*) n FROM ods_order_cdc WHERE dt = '2026-01-07' GROUP BY user_id) c ON
  coalesce(e.user_id, s.user_id) = c.user_id;
