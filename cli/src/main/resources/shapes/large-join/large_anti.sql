-- Orders without an item that was shipped by air, mail or rail.

-- query
SELECT count(*), sum(o_totalprice), max(o_orderdate)
FROM orders
WHERE NOT EXISTS (SELECT 1 FROM lineitem WHERE l_orderkey = o_orderkey AND l_shipmode IN ('AIR', 'MAIL', 'RAIL'));
