-- An aggregate above a many-to-many join.

-- query
select s.ss_store_sk, sum(s.ss_quantity), count(*) from store_sales s join web_sales w on
  s.ss_item_sk = w.ws_item_sk group by s.ss_store_sk;

-- reference
select ss_store_sk, sum(q*n), sum(c*n) from (select ss_store_sk, ss_item_sk, sum(ss_quantity) q,
  count(*) c from store_sales group by ss_store_sk, ss_item_sk) s join (select ws_item_sk, count(*)
  n from web_sales group by ws_item_sk) w on ss_item_sk = ws_item_sk group by ss_store_sk;
