-- 800,000 keys of about 125 characters.

-- query
SELECT count(*), sum(n * n), sum(length(c)), sum(s)
FROM (SELECT ps_comment c, count(*) n, sum(ps_availqty) s
      FROM partsupp GROUP BY ps_comment) t;
