-- Only a sample shows that the small side is one row. The large side is costly to read twice.

-- query
SELECT count(*)
FROM store_sales
JOIN (SELECT c_customer_sk k, c_current_addr_sk a FROM customer
      WHERE lower(c_customer_id) = 'aaaaaaaabaaaaaaa') c ON ss_customer_sk = k OR ss_addr_sk = a
WHERE md5(cast(ss_ticket_number AS STRING)) < '8';
