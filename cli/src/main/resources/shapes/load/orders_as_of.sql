-- Orders with the level and city that their buyer had on the day.

-- query
INSERT OVERWRITE TABLE o.t6 PARTITION (dt)
SELECT f.order_id, f.user_id, f.amount, f.status, coalesce(z.level, 'unknown'), coalesce(z.city, 'unknown'), f.dt
FROM dwd_order f
LEFT JOIN dim_user_zip z ON z.user_id = f.user_id AND f.dt BETWEEN z.start_date AND z.end_date
WHERE f.dt BETWEEN '2026-01-01' AND '2026-01-07';
