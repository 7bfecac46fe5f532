-- A full join on a key that is NULL in three of five visits.

-- setup
SET tez.grouping.split-count=16;
SET mapreduce.job.reduces=16;

-- query
INSERT OVERWRITE TABLE out3
SELECT v.visit_id, v.url, c.code
FROM visits v FULL JOIN coupons c ON v.coupon_id = c.coupon_id;
