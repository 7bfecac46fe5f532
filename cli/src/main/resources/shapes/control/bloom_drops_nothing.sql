-- Every key has a partner, so a Bloom filter would drop nothing.
-- query
SELECT count(*), sum(total) FROM (SELECT ss_item_sk, sum(ss_quantity) total FROM store_sales GROUP BY ss_item_sk) t
JOIN item ON ss_item_sk = i_item_sk;
