-- 4.6 million groups of short text.

-- query
SELECT count(*), sum(n*n), sum(length(a))
FROM (SELECT l_comment a, count(*) n
      FROM lineitem GROUP BY l_comment) t;
