-- The users of each day who come back one and three days later.

-- query
INSERT OVERWRITE TABLE o.t4 PARTITION (dt = '2026-01-07')
SELECT a.dt, count(DISTINCT a.user_id), count(DISTINCT CASE WHEN datediff(b.dt, a.dt) = 1 THEN b.user_id END),
  count(DISTINCT CASE WHEN datediff(b.dt, a.dt) = 3 THEN b.user_id END)
FROM dwd_event a
LEFT JOIN dwd_event b ON a.user_id = b.user_id AND b.dt BETWEEN '2026-01-02' AND '2026-01-06'
WHERE a.dt BETWEEN '2026-01-01' AND '2026-01-03'
GROUP BY a.dt;

-- reference
INSERT OVERWRITE TABLE o.t4 PARTITION (dt = '2026-01-07')
SELECT a.dt, count(DISTINCT a.user_id), count(DISTINCT CASE WHEN datediff(b.dt, a.dt) = 1 THEN b.user_id END),
  count(DISTINCT CASE WHEN datediff(b.dt, a.dt) = 3 THEN b.user_id END)
FROM (SELECT DISTINCT dt, user_id FROM dwd_event WHERE dt BETWEEN '2026-01-01' AND '2026-01-03') a
LEFT JOIN (SELECT DISTINCT dt, user_id FROM dwd_event WHERE dt BETWEEN '2026-01-02' AND '2026-01-06') b ON
  a.user_id = b.user_id
GROUP BY a.dt;
