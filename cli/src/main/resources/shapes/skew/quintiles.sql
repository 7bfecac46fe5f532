-- A window without partitions over 580,000 groups.

-- setup
SET tez.grouping.split-count=16;
SET mapreduce.job.reduces=16;

-- query
INSERT OVERWRITE TABLE out3
SELECT device, spent, ntile(5) OVER (ORDER BY spent, device)
FROM (SELECT device, sum(amount) spent FROM visits GROUP BY device) t;
