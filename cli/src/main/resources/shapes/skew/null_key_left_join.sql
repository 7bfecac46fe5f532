-- Three in five visits have no coupon.

-- setup
SET tez.grouping.split-count=16;
SET mapreduce.job.reduces=16;

-- query
INSERT OVERWRITE TABLE out3
SELECT v.visit_id, v.url, c.code
FROM visits v LEFT JOIN coupons c ON v.coupon_id = c.coupon_id;
