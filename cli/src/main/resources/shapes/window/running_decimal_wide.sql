-- A running total of a DECIMAL, with other columns beside it.

-- query
select count(*), max(t), max(a), max(b) from (select ws_net_profit a, cast(ws_bill_customer_sk as
  string) b, sum(ws_net_paid) over (partition by ws_item_sk order by ws_sold_date_sk) t from
  web_sales) x;
