-- Totals of 1,500,000 small partitions.
-- query
SELECT count(*), sum(a), sum(b) FROM (
  SELECT sum(l_extendedprice) OVER (PARTITION BY l_orderkey) a, count(*) OVER (PARTITION BY l_orderkey) b
  FROM lineitem) t;
