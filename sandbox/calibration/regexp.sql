-- The same, and a regular expression.
-- query
SELECT sum(length(regexp_replace(cast(ss_ticket_number AS STRING), '[1-3]+', 'x'))) FROM store_sales;
