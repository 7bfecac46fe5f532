-- A type 2 dimension: today's changes close the current versions and open new ones.

-- query
WITH changed AS (
  SELECT user_id, level, city FROM ods_user_inc WHERE dt = '2026-01-07')
INSERT OVERWRITE TABLE o.t5 PARTITION (dt = '2026-01-07')
SELECT * FROM (
  SELECT z.user_id, z.level, z.city, z.start_date,
    CASE WHEN c.user_id IS NOT NULL AND z.end_date = '9999-12-31' THEN '2026-01-06' ELSE z.end_date END AS end_date
  FROM dim_user_zip z
  LEFT JOIN changed c ON c.user_id = z.user_id
  UNION ALL
  SELECT user_id, level, city, '2026-01-07' AS start_date, '9999-12-31' AS end_date
  FROM changed) versions;
