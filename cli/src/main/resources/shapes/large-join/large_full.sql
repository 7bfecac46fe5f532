-- Both sides have rows without a match.

-- query
SELECT count(*), sum(l_extendedprice), sum(o_totalprice)
FROM (SELECT * FROM lineitem WHERE l_quantity <= 25) l
FULL JOIN (SELECT * FROM orders WHERE o_orderdate >= DATE '1994-01-01') o ON l_orderkey = o_orderkey;
