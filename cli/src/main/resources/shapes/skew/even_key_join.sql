-- A control without skew: each key has one row on each side.

-- setup
SET tez.grouping.split-count=16;
SET mapreduce.job.reduces=16;

-- query
INSERT OVERWRITE TABLE out3
SELECT v.visit_id, v.url, w.device
FROM visits v JOIN visits w ON v.visit_id = w.visit_id;
