-- A total over the last 30 days.
-- query
SELECT count(*), sum(a) FROM (
  SELECT sum(l_linenumber) OVER (PARTITION BY l_suppkey ORDER BY l_shipdate RANGE 30 PRECEDING) a
  FROM lineitem) t;
