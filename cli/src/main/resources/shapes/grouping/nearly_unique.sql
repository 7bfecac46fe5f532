-- Six million groups of six million rows.

-- query
SELECT count(*), sum(n*n), sum(s), sum(hash(a,b))
FROM (SELECT l_orderkey a, l_partkey b, count(*) n, max(l_suppkey) s
      FROM lineitem GROUP BY l_orderkey, l_partkey) t;
