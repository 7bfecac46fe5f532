-- Distinct counts by country, one of which has three quarters of the rows.

-- setup
SET tez.grouping.split-count=16;
SET mapreduce.job.reduces=16;

-- query
INSERT OVERWRITE TABLE out3
SELECT country, count(DISTINCT device), count(DISTINCT url) FROM visits GROUP BY country;
