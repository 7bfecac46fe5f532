-- Row numbers in 200,000 partitions.
-- query
SELECT count(*), sum(a * l_linenumber) FROM (
  SELECT l_linenumber, row_number() OVER (PARTITION BY l_partkey ORDER BY l_orderkey, l_linenumber) a
  FROM lineitem) t;
