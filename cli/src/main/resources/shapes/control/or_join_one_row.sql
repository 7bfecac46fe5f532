-- A join on one key OR another, with a single row on one side.

-- query
select count(*), sum(ss_quantity) from store_sales join (select * from store where s_store_sk = 1) s
  on ss_store_sk = s_store_sk or ss_promo_sk = s_market_id;
