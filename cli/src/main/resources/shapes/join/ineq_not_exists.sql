-- NOT EXISTS with an equality and a >.

-- query
select count(*) from web_sales a where not exists (select 1 from web_sales b where a.ws_item_sk =
  b.ws_item_sk and b.ws_sold_date_sk > a.ws_sold_date_sk);

-- reference
select count(*) from web_sales a left join (select ws_item_sk k, max(ws_sold_date_sk) hi from
  web_sales group by ws_item_sk) b on a.ws_item_sk = k where (hi > a.ws_sold_date_sk) is not true;
