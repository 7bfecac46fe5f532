-- Sales of the three days up to each day, with the window written as a difference.

-- query
INSERT OVERWRITE TABLE o.t3 PARTITION (dt = '2026-01-07')
SELECT d.d, count(DISTINCT o.user_id), sum(o.amount)
FROM dim_date d
JOIN dwd_order o ON datediff(d.d, o.dt) BETWEEN 0 AND 2
WHERE d.d BETWEEN '2025-12-09' AND '2026-01-07' AND o.dt <= '2026-01-07'
GROUP BY d.d;
