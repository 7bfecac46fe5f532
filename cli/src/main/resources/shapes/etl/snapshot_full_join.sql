-- Yesterday's snapshot, merged with a small delta.

-- query
INSERT OVERWRITE TABLE o.t8 PARTITION (dt = '2026-01-07')
SELECT coalesce(n.user_id, o.user_id), coalesce(n.name, o.name), coalesce(n.email, o.email), coalesce(n.phone,
  o.phone), coalesce(n.level, o.level), coalesce(n.city, o.city), coalesce(n.reg_date, o.reg_date),
  coalesce(n.update_time, o.update_time)
FROM (SELECT * FROM dim_user WHERE dt = '2026-01-06') o
FULL OUTER JOIN (SELECT * FROM ods_user_inc WHERE dt = '2026-01-07') n ON o.user_id = n.user_id;

-- reference
INSERT OVERWRITE TABLE o.t8 PARTITION (dt = '2026-01-07')
SELECT *
FROM (SELECT coalesce(n.user_id, o.user_id) user_id, coalesce(n.name, o.name) name, coalesce(n.email, o.email)
  email, coalesce(n.phone, o.phone) phone, coalesce(n.level, o.level) level, coalesce(n.city, o.city) city,
  coalesce(n.reg_date, o.reg_date) reg_date, coalesce(n.update_time, o.update_time) update_time FROM (SELECT *
  FROM dim_user WHERE dt = '2026-01-06') o LEFT JOIN (SELECT * FROM ods_user_inc WHERE dt = '2026-01-07') n ON
  o.user_id = n.user_id UNION ALL SELECT user_id, name, email, phone, level, city, reg_date, update_time FROM
  ods_user_inc n WHERE dt = '2026-01-07' AND NOT EXISTS (SELECT 1 FROM dim_user o WHERE o.dt = '2026-01-06'
  AND o.user_id = n.user_id)) t;
