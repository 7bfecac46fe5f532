-- 200,000 groups.

-- query
SELECT count(*), sum(n*n), sum(s)
FROM (SELECT l_partkey a, count(*) n, min(l_suppkey) s
      FROM lineitem GROUP BY l_partkey) t;
