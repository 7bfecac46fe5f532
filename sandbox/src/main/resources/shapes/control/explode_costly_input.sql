-- Each element would group the table again.
-- query
SELECT n, max(total) FROM (SELECT ss_item_sk, sum(ss_quantity) total FROM store_sales GROUP BY ss_item_sk) t
LATERAL VIEW explode(array(1, 2, 3, 4)) x AS n GROUP BY n;
