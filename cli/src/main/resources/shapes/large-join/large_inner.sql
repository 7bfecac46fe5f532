-- Six million line items, each with one of 1.5 million orders.
-- The sum takes both sides at once, so it cannot be computed before the join.

-- query
SELECT count(*), sum(abs(o_totalprice - l_extendedprice))
FROM lineitem JOIN orders ON l_orderkey = o_orderkey;
