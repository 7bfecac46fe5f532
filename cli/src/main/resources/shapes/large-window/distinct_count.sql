-- The distinct values of whole partitions.
-- query
SELECT count(*), sum(a) FROM (
  SELECT count(DISTINCT l_shipmode) OVER (PARTITION BY l_partkey) a
  FROM lineitem) t;
