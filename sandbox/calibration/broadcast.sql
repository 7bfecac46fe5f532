-- A map join with 1.9 million.
-- setup
SET hive.auto.convert.join.noconditionaltask.size=1000000000;
-- query
SELECT sum(cd_dep_count) FROM store_sales JOIN customer_demographics ON ss_cdemo_sk = cd_demo_sk;
