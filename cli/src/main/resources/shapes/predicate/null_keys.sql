-- A shuffled outer join in which nine keys in ten are NULL.

-- setup
create table if not exists mostly_anonymous stored as orc as select ss_net_paid paid,
  case when ss_ticket_number % 10 = 0 then ss_customer_sk end buyer from store_sales;
set hive.auto.convert.join=false;

-- query
select d.c_birth_year, count(*), sum(s.paid) from mostly_anonymous s left join customer d
  on s.buyer = d.c_customer_sk group by d.c_birth_year;
