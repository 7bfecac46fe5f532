-- A join on BETWEEN, with one range that covers everything.

-- query
select count(*), sum(ss_quantity) from store_sales join (select min(d_date_sk) lo, max(d_date_sk) hi
  from date_dim) d on ss_sold_date_sk between lo and hi;
