-- A window aggregate over whole partitions.

-- query
select count(*) from (select ss_net_paid, avg(ss_net_paid) over (partition by ss_store_sk) a from
  store_sales) t where ss_net_paid > a;

-- reference
select count(*) from store_sales s join (select ss_store_sk k, avg(ss_net_paid) a from store_sales
  group by ss_store_sk) t on s.ss_store_sk <=> k where ss_net_paid > a;
