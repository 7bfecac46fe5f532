-- 800,000 groups.

-- query
SELECT count(*), sum(n*n), sum(s), sum(hash(a,b))
FROM (SELECT l_partkey a, l_suppkey b, count(*) n, sum(l_linenumber) s
      FROM lineitem GROUP BY l_partkey, l_suppkey) t;
