-- Daily snapshots folded into versions by a hash of their attributes.

-- query
WITH hashed AS (
  SELECT user_id, level, city, dt, md5(concat_ws('|', name, email, phone, level, city)) AS row_hash
  FROM dim_user
  WHERE dt BETWEEN '2026-01-05' AND '2026-01-07'),
marked AS (
  SELECT *, lag(row_hash) OVER (PARTITION BY user_id ORDER BY dt) AS previous_hash FROM hashed)
INSERT OVERWRITE TABLE o.t6 PARTITION (dt = '2026-01-07')
SELECT user_id, level, city, row_hash, dt, lead(dt, 1, '9999-12-31') OVER (PARTITION BY user_id ORDER BY dt)
FROM marked
WHERE previous_hash IS NULL OR previous_hash <> row_hash;
