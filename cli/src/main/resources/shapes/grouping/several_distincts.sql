-- Two DISTINCT aggregates beside plain ones.

-- query
SELECT count(*), sum(p), sum(o), sum(q), sum(n * n)
FROM (SELECT l_suppkey, count(DISTINCT l_partkey) p, count(DISTINCT l_orderkey) o, sum(l_quantity) q, count(*) n
      FROM lineitem GROUP BY l_suppkey) t;
