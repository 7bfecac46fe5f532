-- Half of the line items find their order.
-- The sum takes both sides at once, so it cannot be computed before the join.

-- query
SELECT count(*), sum(abs(coalesce(o_totalprice, 0) - l_extendedprice))
FROM lineitem LEFT JOIN orders ON l_orderkey = o_orderkey AND o_orderstatus = 'F';
