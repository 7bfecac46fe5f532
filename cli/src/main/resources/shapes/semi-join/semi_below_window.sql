-- A selective IN on the partition key of a window.

-- query
select count(*), sum(run) from (select ss_customer_sk c, sum(ss_quantity) over (partition by
  ss_customer_sk order by ss_ticket_number, ss_item_sk) run from store_sales) t where c in (select
  c_customer_sk from customer where c_birth_year = 1970);

-- reference
select count(*), sum(run) from (select ss_customer_sk c, sum(ss_quantity) over (partition by
  ss_customer_sk order by ss_ticket_number, ss_item_sk) run from store_sales where ss_customer_sk in
  (select c_customer_sk from customer where c_birth_year = 1970)) t;
