-- NOT IN, whose rewrite as an anti join does not pay.

-- query
select count(*) from store_sales where ss_ticket_number not in (select sr_ticket_number from
  store_returns);

-- reference
select count(*) from store_sales s where not exists (select 1 from store_returns r where
  r.sr_ticket_number = s.ss_ticket_number);
