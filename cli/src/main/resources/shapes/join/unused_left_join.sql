-- A left join to a unique key, none of whose columns is used.

-- query
select count(*), sum(ws_quantity) from web_sales w left join (select * from (select ss_customer_sk
  c, ss_item_sk, row_number() over (partition by ss_customer_sk order by ss_ticket_number) rn from
  store_sales) x where rn = 1) l on w.ws_bill_customer_sk = l.c;

-- reference
select count(*), sum(ws_quantity) from web_sales w where ws_item_sk > 0;
