-- The values of the rows before and after.
-- query
SELECT count(*), sum(a), max(b) FROM (
  SELECT lag(l_quantity) OVER (PARTITION BY l_partkey ORDER BY l_orderkey, l_linenumber) a, lead(l_shipmode, 2) OVER (PARTITION BY l_partkey ORDER BY l_orderkey, l_linenumber) b
  FROM lineitem) t;
