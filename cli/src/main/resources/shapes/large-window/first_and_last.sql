-- The first and the last value of a running frame.
-- query
SELECT count(*), sum(a), max(b) FROM (
  SELECT first_value(l_quantity) OVER (PARTITION BY l_partkey ORDER BY l_orderkey, l_linenumber) a, last_value(l_shipdate) OVER (PARTITION BY l_partkey ORDER BY l_orderkey, l_linenumber) b
  FROM lineitem) t;
