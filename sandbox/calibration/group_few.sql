-- 18,000 groups.
-- query
SELECT max(n) FROM (SELECT count(*) n FROM store_sales GROUP BY ss_item_sk) t;
