-- The small aggregate, not vectorized.
-- setup
SET hive.vectorized.execution.enabled=false;
-- query
SELECT max(n) FROM (SELECT count(*) n FROM store_sales GROUP BY ss_item_sk) t;
