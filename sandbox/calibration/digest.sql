-- The same, and a digest.
-- query
SELECT sum(length(md5(cast(ss_ticket_number AS STRING)))) FROM store_sales;
