-- collect_set, which puts stock Hive in row mode.

-- query
SELECT count(*), sum(size(m)), sum(size(s))
FROM (SELECT l_partkey, collect_set(l_shipmode) m, collect_set(l_suppkey) s
      FROM lineitem GROUP BY l_partkey) t;
