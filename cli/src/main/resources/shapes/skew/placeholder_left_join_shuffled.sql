-- As placeholder_left_join, where no side can be broadcast.

-- setup
SET tez.grouping.split-count=16;
SET mapreduce.job.reduces=16;
SET hive.auto.convert.join=false;

-- query
INSERT OVERWRITE TABLE out3
SELECT v.visit_id, v.url, u.name
FROM visits v LEFT JOIN users u ON v.user_id = u.user_id;
