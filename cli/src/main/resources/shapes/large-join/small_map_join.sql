-- A control: 150,000 customers, and 25 nations that are broadcast.

-- query
SELECT count(*), sum(c_acctbal), max(n_name)
FROM customer JOIN nation ON c_nationkey = n_nationkey;
