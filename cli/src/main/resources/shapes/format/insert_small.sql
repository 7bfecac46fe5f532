-- A small write, on which nothing acts.

-- setup
CREATE TABLE IF NOT EXISTS o.brands (brand string, skus bigint, price decimal(20, 6)) STORED AS ORC;

-- query
INSERT OVERWRITE TABLE o.brands
SELECT brand, count(*), avg(price) FROM dim_sku GROUP BY brand;
