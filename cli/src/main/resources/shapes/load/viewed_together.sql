-- For a recommender: the three brands most often seen in one session with each brand.

-- query
WITH seen AS (
  SELECT DISTINCT e.session_id, s.brand
  FROM dwd_event e
  JOIN dim_sku s ON s.sku_id = e.sku_id
  WHERE e.dt >= '2026-01-05' AND e.event_type IN ('view', 'click')),
pairs AS (
  SELECT a.brand, b.brand AS other, count(*) AS sessions
  FROM seen a
  JOIN seen b ON a.session_id = b.session_id
  WHERE a.brand <> b.brand
  GROUP BY a.brand, b.brand)
INSERT OVERWRITE TABLE o.t4 PARTITION (dt = '2026-01-07')
SELECT brand, other, sessions, rn
FROM (SELECT *, row_number() OVER (PARTITION BY brand ORDER BY sessions DESC, other) AS rn FROM pairs) p
WHERE rn <= 3;
