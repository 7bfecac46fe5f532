-- The everyday anti join on text, which shows the cost of its repair.

-- query
select count(s.k) from (select cast(ss_customer_sk as string) k from store_sales) s left join (select
  cast(c_customer_sk as string) k from customer where c_birth_year > 1950) c on s.k = c.k where c.k
  is null;
