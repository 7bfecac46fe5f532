-- The items that each log line showed, exploded and counted by brand and position.

-- query
WITH shown AS (
  SELECT get_json_object(line, '$.user_id') AS user_id, get_json_object(line, '$.channel') AS channel, i.pos,
    cast(i.item AS bigint) AS sku_id
  FROM ods_log
  LATERAL VIEW posexplode(split(get_json_object(line, '$.items'), ',')) i AS pos, item
  WHERE dt = '2026-01-07')
INSERT OVERWRITE TABLE o.t5 PARTITION (dt = '2026-01-07')
SELECT s.brand, shown.channel, shown.pos, count(*), count(DISTINCT shown.user_id)
FROM shown
JOIN dim_sku s ON s.sku_id = shown.sku_id
GROUP BY s.brand, shown.channel, shown.pos;
