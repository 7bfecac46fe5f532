-- How often a session goes from one page to the next.

-- query
INSERT OVERWRITE TABLE o.t4 PARTITION (dt = '2026-01-07')
SELECT page, coalesce(next_page, '(exit)'), count(*), sum(duration)
FROM (
  SELECT page, duration, lead(page) OVER (PARTITION BY session_id ORDER BY event_time, event_id) AS next_page
  FROM dwd_event
  WHERE dt = '2026-01-07') e
GROUP BY page, coalesce(next_page, '(exit)');
