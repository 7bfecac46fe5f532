-- Orders with an item that came late.

-- query
SELECT count(*), sum(o_totalprice), max(o_orderdate)
FROM orders
WHERE EXISTS (SELECT 1 FROM lineitem WHERE l_orderkey = o_orderkey AND l_commitdate < l_receiptdate);
