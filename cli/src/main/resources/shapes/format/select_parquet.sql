-- A report on a table stored as Parquet.

-- setup
CREATE TABLE IF NOT EXISTS o.orders_parquet STORED AS PARQUET AS SELECT * FROM dwd_order;

-- query
SELECT s.category, r.region, count(DISTINCT o.user_id) AS buyers, sum(o.amount) AS revenue
FROM o.orders_parquet o JOIN dim_sku s ON o.sku_id = s.sku_id JOIN dim_region r ON o.region_id = r.region_id
WHERE o.status = 'paid'
GROUP BY s.category, r.region;
