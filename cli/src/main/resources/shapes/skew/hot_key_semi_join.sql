-- A semi join on a key of which three values have half of the visits.

-- setup
SET tez.grouping.split-count=16;
SET mapreduce.job.reduces=16;
SET hive.auto.convert.join=false;

-- query
INSERT OVERWRITE TABLE out3
SELECT v.visit_id, v.url, v.item_id
FROM visits v LEFT SEMI JOIN items i ON v.item_id = i.item_id AND i.price >= 50;
