-- The three dearest items of each supplier, with their text.
-- query
SELECT count(*), max(l_comment), sum(n) FROM (
  SELECT l_comment, row_number() OVER (PARTITION BY l_suppkey ORDER BY l_extendedprice DESC, l_orderkey, l_linenumber) n
  FROM lineitem) t WHERE n <= 3;
