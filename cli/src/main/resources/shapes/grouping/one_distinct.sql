-- Hive plans this as two groupings on one shuffle.

-- query
SELECT count(*), sum(o * o)
FROM (SELECT l_shipdate, count(DISTINCT l_orderkey) o
      FROM lineitem GROUP BY l_shipdate) t;
