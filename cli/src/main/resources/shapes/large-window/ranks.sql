-- Ranks with ties, in 10,000 partitions.
-- query
SELECT count(*), sum(a), sum(b) FROM (
  SELECT rank() OVER (PARTITION BY l_suppkey ORDER BY l_shipdate) a, dense_rank() OVER (PARTITION BY l_suppkey ORDER BY l_shipdate) b
  FROM lineitem) t;
