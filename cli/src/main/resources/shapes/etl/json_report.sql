-- A report straight from the log.

-- query
INSERT OVERWRITE TABLE o.t4 PARTITION (dt = '2026-01-07')
SELECT get_json_object(line, '$.channel'), get_json_object(line, '$.platform'), count(DISTINCT
  get_json_object(line, '$.user_id')), sum(cast(get_json_object(line, '$.duration') AS int))
FROM ods_log
WHERE dt = '2026-01-07' AND get_json_object(line, '$.event_type') <> 'pay'
GROUP BY get_json_object(line, '$.channel'), get_json_object(line, '$.platform');
