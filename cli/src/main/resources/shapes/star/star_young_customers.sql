-- Three dimensions, of which the largest keeps a sixth of the sales.

-- query
SELECT c_birth_year, hd_buy_potential, s_store_name, count(*), sum(ss_net_profit)
FROM store_sales
JOIN customer ON ss_customer_sk = c_customer_sk
JOIN household_demographics ON ss_hdemo_sk = hd_demo_sk
JOIN store ON ss_store_sk = s_store_sk
WHERE c_birth_year >= 1981
GROUP BY c_birth_year, hd_buy_potential, s_store_name;
