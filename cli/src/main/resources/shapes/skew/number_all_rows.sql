-- A window without partitions, which one task computes.

-- setup
SET tez.grouping.split-count=16;
SET mapreduce.job.reduces=16;

-- query
INSERT OVERWRITE TABLE out3
SELECT visit_id, url, row_number() OVER (ORDER BY ts, visit_id) FROM visits;

-- reference
INSERT OVERWRITE TABLE out3
SELECT visit_id, url, n + before
FROM (SELECT visit_id, url, ts div 3600 bin, row_number() OVER (PARTITION BY ts div 3600 ORDER BY ts, visit_id) n
  FROM visits) v JOIN (SELECT bin, sum(c) OVER (ORDER BY bin ROWS UNBOUNDED PRECEDING) - c before
FROM (SELECT ts div 3600 bin, count(*) c FROM visits GROUP BY ts div 3600) x) o ON v.bin = o.bin;
