-- One extracted value is filtered, and tested in each branch of a CASE.

-- query
INSERT OVERWRITE TABLE o.t2 PARTITION (dt = '2026-01-07')
SELECT kind, count(*)
FROM (SELECT CASE WHEN id < 10 THEN 'home' WHEN id < 50 THEN 'list' WHEN id < 200 THEN 'detail' ELSE 'other'
  END kind FROM (SELECT cast(regexp_extract(page, '/p/([0-9]+)', 1) AS int) id FROM dwd_event WHERE dt <=
  '2026-01-07') a WHERE id IS NOT NULL) b
GROUP BY kind;
