-- As hot_key_join, where no side can be broadcast.

-- setup
SET tez.grouping.split-count=16;
SET mapreduce.job.reduces=16;
SET hive.auto.convert.join=false;

-- query
INSERT OVERWRITE TABLE out3
SELECT v.visit_id, v.url, i.title
FROM visits v JOIN items i ON v.item_id = i.item_id;
