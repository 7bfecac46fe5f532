-- Three inputs on one key: an order, its first item and its returned items.

-- query
SELECT count(*), sum(o_totalprice), sum(a.l_extendedprice), sum(b.l_quantity)
FROM orders JOIN lineitem a ON o_orderkey = a.l_orderkey JOIN lineitem b ON o_orderkey = b.l_orderkey
WHERE a.l_linenumber = 1 AND b.l_returnflag = 'R';
