-- A slowly changing dimension closes the rows that changed, and adds their successors.

-- query
INSERT OVERWRITE TABLE o.t5 PARTITION (dt = '2026-01-07')
SELECT z.user_id, z.level, z.city, z.start_date, if(n.user_id IS NOT NULL AND z.end_date = '9999-12-31',
  '2026-01-06', z.end_date)
FROM dim_user_zip z
LEFT JOIN ods_user_inc n ON z.user_id = n.user_id AND n.dt = '2026-01-07'
UNION ALL
SELECT user_id, level, city, '2026-01-07', '9999-12-31'
FROM ods_user_inc
WHERE dt = '2026-01-07';
