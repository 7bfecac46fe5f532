-- A running count beside a running maximum, over the default frame.
-- query
SELECT count(*), sum(a), max(b) FROM (
  SELECT count(l_tax) OVER (PARTITION BY l_partkey ORDER BY l_orderkey, l_linenumber) a, max(l_extendedprice) OVER (PARTITION BY l_partkey ORDER BY l_orderkey, l_linenumber) b
  FROM lineitem) t;
