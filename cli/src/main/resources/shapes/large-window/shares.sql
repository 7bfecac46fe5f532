-- Tiles and shares, which need the size of a partition.
-- query
SELECT count(*), sum(a), sum(floor(b * 100)) FROM (
  SELECT ntile(4) OVER (PARTITION BY l_suppkey ORDER BY l_shipdate) a, cume_dist() OVER (PARTITION BY l_suppkey ORDER BY l_shipdate) b
  FROM lineitem) t;
