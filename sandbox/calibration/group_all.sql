-- As many groups as rows.
-- query
SELECT max(n) FROM (SELECT count(*) n FROM store_sales GROUP BY ss_item_sk, ss_ticket_number) t;
