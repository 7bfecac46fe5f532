-- Traffic and percentiles of dwell time by hour, platform and page.

-- query
INSERT OVERWRITE TABLE o.t8 PARTITION (dt = '2026-01-07')
SELECT date_format(event_time, 'yyyy-MM-dd HH:00'), platform, page, count(*), count(DISTINCT session_id),
  percentile(duration, 0.5), round(percentile(duration, 0.95), 1), max(duration)
FROM dwd_event
WHERE dt = '2026-01-07'
GROUP BY date_format(event_time, 'yyyy-MM-dd HH:00'), platform, page;
