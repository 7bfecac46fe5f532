-- DISTINCT over a join to a unique key, which repeats no row.

-- query
select count(*) from (select distinct ss_item_sk from store_sales join customer on ss_customer_sk =
  c_customer_sk where c_birth_month < 7) t;
