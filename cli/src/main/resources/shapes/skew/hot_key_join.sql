-- Half of the visits are to three items.

-- setup
SET tez.grouping.split-count=16;
SET mapreduce.job.reduces=16;

-- query
INSERT OVERWRITE TABLE out3
SELECT v.visit_id, v.url, i.title
FROM visits v JOIN items i ON v.item_id = i.item_id;

-- reference
INSERT OVERWRITE TABLE out3
SELECT *
FROM (SELECT v.visit_id, v.url, i.title
FROM visits v JOIN items i ON v.item_id = i.item_id WHERE v.item_id IN (7, 11, 13)
UNION ALL SELECT v.visit_id, v.url, i.title
FROM visits v JOIN items i ON v.item_id = i.item_id WHERE v.item_id NOT IN (7, 11, 13)) t;
