-- The distinct users of the seven days up to each day.

-- query
INSERT OVERWRITE TABLE o.t2 PARTITION (dt = '2026-01-07')
SELECT d.d, count(DISTINCT e.user_id)
FROM dim_date d
JOIN dwd_event e ON e.dt BETWEEN date_sub(d.d, 6) AND d.d
WHERE d.d BETWEEN '2025-12-09' AND '2026-01-07' AND e.dt <= '2026-01-07'
GROUP BY d.d;
