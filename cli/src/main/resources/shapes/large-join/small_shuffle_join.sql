-- A control: 10,000 suppliers and 150,000 customers, shuffled.

-- setup
SET hive.auto.convert.join=false;

-- query
SELECT count(*), sum(c_acctbal), sum(s_acctbal)
FROM customer JOIN supplier ON c_custkey = s_suppkey;
