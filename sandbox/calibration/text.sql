-- Two cheap functions of text.
-- query
SELECT sum(length(cast(ss_ticket_number AS STRING))) FROM store_sales;
