-- A filter leaves 2,500 rows of a large table.

-- query
SELECT count(*), sum(n * n)
FROM (SELECT l_partkey, count(*) n
      FROM lineitem WHERE l_orderkey < 2500 GROUP BY l_partkey) t;
