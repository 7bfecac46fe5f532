-- The visits of unknown users, who are all 'guest' or ''.

-- setup
SET tez.grouping.split-count=16;
SET mapreduce.job.reduces=16;
SET hive.auto.convert.join=false;

-- query
INSERT OVERWRITE TABLE out3
SELECT v.visit_id, v.url, v.user_id
FROM visits v WHERE NOT EXISTS (SELECT 1 FROM users u WHERE u.user_id = v.user_id);
