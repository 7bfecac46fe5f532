-- 900,000 decimal keys, with sums of decimals.

-- query
SELECT count(*), sum(p * n), sum(s), sum(m)
FROM (SELECT l_extendedprice p, count(*) n, sum(l_quantity * l_discount) s, max(l_tax) m
      FROM lineitem GROUP BY l_extendedprice) t;
