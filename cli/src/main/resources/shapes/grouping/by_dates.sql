-- Three million groups of dates.

-- query
SELECT count(*), sum(n * n), sum(hash(a, b, c)), max(m)
FROM (SELECT l_shipdate a, l_commitdate b, l_receiptdate c, count(*) n, min(l_shipdate) m
      FROM lineitem GROUP BY l_shipdate, l_commitdate, l_receiptdate) t;
