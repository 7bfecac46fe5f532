-- A running total over ROWS.
-- query
SELECT count(*), sum(a) FROM (
  SELECT sum(l_extendedprice) OVER (PARTITION BY l_partkey ORDER BY l_orderkey, l_linenumber ROWS UNBOUNDED PRECEDING) a
  FROM lineitem) t;
