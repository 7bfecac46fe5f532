-- A window.
-- query
SELECT sum(n) FROM (SELECT rank() OVER (PARTITION BY ss_item_sk ORDER BY ss_ticket_number) n
  FROM store_sales) t;
