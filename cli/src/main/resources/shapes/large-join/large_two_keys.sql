-- Six million line items, each with one of 800,000 offers of a part by a supplier.
-- The sum takes both sides at once, so it cannot be computed before the join.

-- query
SELECT count(*), sum(abs(l_extendedprice - ps_supplycost))
FROM lineitem JOIN partsupp ON l_partkey = ps_partkey AND l_suppkey = ps_suppkey;
