-- Raw JSON lines parsed into columns, with the user agent taken apart and robots dropped.

-- query
INSERT OVERWRITE TABLE o.t8 PARTITION (dt = '2026-01-07')
SELECT j.event_id, j.user_id, j.event_type, j.platform, unix_timestamp(j.ts),
  regexp_extract(j.ua, '\\(([^)]*)\\)', 1), regexp_extract(j.ua, 'AppleWebKit/([0-9.]+)', 1),
  parse_url(concat('https://shop.example', j.page), 'PATH')
FROM ods_log l
LATERAL VIEW json_tuple(l.line, 'event_id', 'user_id', 'event_type', 'platform', 'ts', 'ua', 'page') j
  AS event_id, user_id, event_type, platform, ts, ua, page
WHERE l.dt = '2026-01-07' AND lower(j.ua) NOT RLIKE 'bot|spider|crawl';
