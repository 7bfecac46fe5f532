-- A left join whose condition also compares the two sides.

-- query
SELECT count(*), sum(l_extendedprice), sum(o_totalprice)
FROM orders LEFT JOIN lineitem ON o_orderkey = l_orderkey AND l_extendedprice * 4 > o_totalprice;
