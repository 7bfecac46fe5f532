-- A running total by country, one of which has three quarters of the rows.

-- setup
SET tez.grouping.split-count=16;
SET mapreduce.job.reduces=16;

-- query
INSERT OVERWRITE TABLE out3
SELECT visit_id, country, sum(amount) OVER (PARTITION BY country ORDER BY ts, visit_id ROWS UNBOUNDED PRECEDING)
  FROM visits;

-- reference
INSERT OVERWRITE TABLE out3
SELECT visit_id, v.country, cast(s + before AS decimal(22,2))
FROM (SELECT visit_id, country, ts div 3600 bin, sum(amount) OVER (PARTITION BY country, ts div 3600 ORDER BY ts,
  visit_id ROWS UNBOUNDED PRECEDING) s FROM visits) v JOIN (SELECT country, bin, sum(c) OVER (PARTITION BY country
  ORDER BY bin ROWS UNBOUNDED PRECEDING) - c before
FROM (SELECT country, ts div 3600 bin, sum(amount) c FROM visits GROUP BY country, ts div 3600) x) o ON v.bin =
  o.bin AND v.country = o.country;
