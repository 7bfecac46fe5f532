-- A date written as text, and read again.
-- query
SELECT sum(unix_timestamp(from_unixtime(ss_ticket_number))) FROM store_sales;
