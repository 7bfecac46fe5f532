-- Over half of the visits have the user 'guest' or '', which match nothing.

-- setup
SET tez.grouping.split-count=16;
SET mapreduce.job.reduces=16;

-- query
INSERT OVERWRITE TABLE out3
SELECT v.visit_id, v.url, u.name
FROM visits v LEFT JOIN users u ON v.user_id = u.user_id;

-- reference
INSERT OVERWRITE TABLE out3
SELECT *
FROM (SELECT v.visit_id, v.url, u.name
FROM visits v LEFT JOIN users u ON v.user_id = u.user_id WHERE v.user_id IN ('guest', '')
UNION ALL SELECT v.visit_id, v.url, u.name
FROM visits v LEFT JOIN users u ON v.user_id = u.user_id WHERE v.user_id NOT IN ('guest', '')) t;
