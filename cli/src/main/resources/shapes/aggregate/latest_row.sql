-- row_number() = 1 with many keys.

-- query
select count(*), sum(ss_net_paid) from (select ss_customer_sk, ss_net_paid, row_number() over
  (partition by ss_customer_sk order by ss_ticket_number desc, ss_item_sk desc) rn from store_sales)
  t where rn = 1;

-- reference
select count(*), sum(m.col3) from (select ss_customer_sk, max(struct(ss_ticket_number, ss_item_sk,
  ss_net_paid)) m from store_sales group by ss_customer_sk) t;
