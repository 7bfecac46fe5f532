-- A moving average and minimum over seven rows.
-- query
SELECT count(*), sum(floor(a)), sum(b) FROM (
  SELECT avg(l_linenumber) OVER (PARTITION BY l_partkey ORDER BY l_orderkey, l_linenumber ROWS BETWEEN 3 PRECEDING AND 3 FOLLOWING) a,
  min(l_quantity) OVER (PARTITION BY l_partkey ORDER BY l_orderkey, l_linenumber ROWS BETWEEN 3 PRECEDING AND 3 FOLLOWING) b
  FROM lineitem) t;
