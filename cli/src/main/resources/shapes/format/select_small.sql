-- A join of small tables, on which nothing acts.

-- query
SELECT r.country, count(*) AS skus
FROM dim_sku s JOIN dim_region r ON s.sku_id % 100 = r.region_id
GROUP BY r.country;
