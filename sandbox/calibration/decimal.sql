-- Two operations on wide decimals.
-- query
SELECT sum(ss_net_paid * ss_net_paid / 7) FROM store_sales;
