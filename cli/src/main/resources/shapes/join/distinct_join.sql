-- A many-to-many join whose duplicates DISTINCT discards.

-- query
select count(*) from (select distinct w.ws_bill_customer_sk from web_sales w join store_sales s on
  w.ws_item_sk = s.ss_item_sk where s.ss_quantity > 10) t;

-- reference
select count(*) from (select distinct w.ws_bill_customer_sk from web_sales w where ws_item_sk in
  (select ss_item_sk from store_sales where ss_quantity > 10)) t;
