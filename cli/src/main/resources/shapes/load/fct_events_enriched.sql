-- The day's events with their user, product and calendar, as Parquet for the analysts.

-- setup
CREATE TABLE IF NOT EXISTS o.fct_events (event_id bigint, event_time string, event_type string, session_id string,
  page string, channel string, platform string, duration int, user_id string, level string, city string, reg_date string,
  sku_id bigint, sku_name string, category string, brand string, price decimal(16, 2), ym string, wk int) STORED AS PARQUET;

-- query
INSERT OVERWRITE TABLE o.fct_events
SELECT e.event_id, e.event_time, e.event_type, e.session_id, e.page, e.channel, e.platform, e.duration, e.user_id,
  u.level, u.city, u.reg_date, e.sku_id, s.sku_name, s.category, s.brand, s.price, d.ym, d.wk
FROM dwd_event e
LEFT JOIN dim_user u ON u.user_id = e.user_id AND u.dt = '2026-01-07'
LEFT JOIN dim_sku s ON s.sku_id = e.sku_id
LEFT JOIN dim_date d ON d.d = e.dt
WHERE e.dt = '2026-01-07';
