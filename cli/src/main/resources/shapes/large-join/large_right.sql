-- All orders, with their returned items if they have any.

-- query
SELECT count(*), sum(l_extendedprice), sum(o_totalprice)
FROM lineitem RIGHT JOIN orders ON l_orderkey = o_orderkey AND l_returnflag = 'R';
