-- A left join, none of whose columns is used, that repeats rows and so must stay.

-- query
select count(*), sum(ws_quantity) from web_sales left join store_returns on ws_bill_customer_sk =
  sr_customer_sk;
