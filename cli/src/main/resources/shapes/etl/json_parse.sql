-- Ten fields of a JSON log.

-- query
INSERT OVERWRITE TABLE o.t10 PARTITION (dt = '2026-01-07')
SELECT get_json_object(line, '$.event_id'), get_json_object(line, '$.user_id'), get_json_object(line,
  '$.session_id'), get_json_object(line, '$.event_type'), get_json_object(line, '$.page'),
  get_json_object(line, '$.sku_id'), get_json_object(line, '$.channel'), get_json_object(line, '$.platform'),
  get_json_object(line, '$.ts'), get_json_object(line, '$.duration')
FROM ods_log
WHERE dt = '2026-01-07' AND get_json_object(line, '$.user_id') IS NOT NULL;

-- reference
INSERT OVERWRITE TABLE o.t10 PARTITION (dt = '2026-01-07')
SELECT a, b, c, d, e, f, g, h, i, j
FROM ods_log
LATERAL VIEW json_tuple(line, 'event_id', 'user_id', 'session_id', 'event_type', 'page', 'sku_id', 'channel',
  'platform', 'ts', 'duration') t AS a, b, c, d, e, f, g, h, i, j
WHERE dt = '2026-01-07' AND b IS NOT NULL;
