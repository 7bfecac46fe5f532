-- Two distinct counts, under a hint that Hive ignores.

-- query
INSERT OVERWRITE TABLE o.t4 PARTITION (dt = '2026-01-07')
SELECT /*+ MAPJOIN(s) */ s.category, count(*), count(DISTINCT e.user_id), count(DISTINCT e.session_id)
FROM dwd_event e
JOIN dim_sku s ON e.sku_id = s.sku_id
WHERE e.dt BETWEEN '2026-01-01' AND '2026-01-07'
GROUP BY s.category;
