-- A join, and 1.5 million groups on the join's key.
-- The minimum takes both sides at once, so it cannot be computed before the join.

-- query
SELECT count(*), sum(rest), sum(n*n)
FROM (SELECT o_orderkey, count(*) n, min(o_totalprice - l_extendedprice) rest
      FROM lineitem JOIN orders ON l_orderkey = o_orderkey GROUP BY o_orderkey) t;
