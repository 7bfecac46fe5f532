-- The key is a comment of 10 to 43 characters, and some repeat on both sides.

-- query
SELECT count(*), sum(a.l_extendedprice), sum(b.l_quantity)
FROM lineitem a JOIN lineitem b ON a.l_comment = b.l_comment
WHERE a.l_linenumber = 1 AND b.l_linenumber = 2;
