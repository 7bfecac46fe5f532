-- Tests of the orders as dbt writes them: unique, not null, accepted values and relationships.

-- query
INSERT OVERWRITE TABLE o.t2 PARTITION (dt = '2026-01-07')
SELECT 'unique_order_id', count(*)
FROM (SELECT order_id FROM dwd_order GROUP BY order_id HAVING count(*) > 1) d
UNION ALL
SELECT 'not_null_user_id', count(*) FROM dwd_order WHERE user_id IS NULL
UNION ALL
SELECT 'accepted_status', count(*) FROM dwd_order WHERE status NOT IN ('paid', 'refund')
UNION ALL
SELECT 'user_exists', count(*)
FROM dwd_order f
LEFT JOIN (SELECT user_id FROM dim_user WHERE dt = '2026-01-07') u ON u.user_id = f.user_id
WHERE u.user_id IS NULL;
