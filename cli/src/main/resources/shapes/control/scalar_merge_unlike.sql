-- Two counts over one join that each filter another side, so that one pass could filter neither.

-- query
select x.n, y.n from
  (select count(*) n from web_sales join catalog_sales on ws_item_sk = cs_item_sk where
    ws_order_number < 100) x,
  (select count(*) n from web_sales join catalog_sales on ws_item_sk = cs_item_sk where
    cs_order_number < 100) y;

-- reference
select count(case when ws_order_number < 100 then 1 end), count(case when cs_order_number < 100
  then 1 end) from web_sales join catalog_sales on ws_item_sk = cs_item_sk;
