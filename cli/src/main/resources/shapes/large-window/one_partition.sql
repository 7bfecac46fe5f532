-- A running total of all rows.
-- query
SELECT count(*), sum(a % 1000) FROM (
  SELECT sum(l_linenumber) OVER (ORDER BY l_shipdate, l_orderkey, l_linenumber ROWS UNBOUNDED PRECEDING) a
  FROM lineitem) t;
