-- A staging model: one day of events, cleaned and typed.

-- query
INSERT OVERWRITE TABLE o.t10 PARTITION (dt = '2026-01-07')
SELECT event_id, lower(trim(user_id)), nullif(session_id, ''), upper(event_type),
  cast(regexp_extract(page, '/p/([0-9]+)', 1) AS int), coalesce(sku_id, -1),
  CASE WHEN platform IN ('ios', 'android') THEN 'app' ELSE 'web' END,
  cast(event_time AS timestamp), hour(event_time), least(duration, 300)
FROM dwd_event
WHERE dt = '2026-01-07' AND user_id IS NOT NULL;
