-- A made-up shop. Every value is computed from a row number, so each run gets the same data.
CREATE TEMPORARY MACRO scatter(n INT, salt STRING, size INT)
  CAST(pmod(crc32(concat(salt, reverse(CAST(n AS STRING)))), size) AS INT);

CREATE TABLE customers STORED AS ORC AS
SELECT id, scatter(id, 'city', 100) AS city_id, 100000 + id AS card
FROM (SELECT posexplode(split(space(19999), ' ')) AS (id, blank)) numbers;

CREATE TABLE orders STORED AS ORC AS
SELECT id,
       scatter(id, 'customer', 20000) AS customer_id,
       100000 + scatter(id, 'card', 30000) AS card,
       scatter(id, 'product', 997) AS product_id,
       1 + scatter(id, 'quantity', 9) AS quantity
FROM (SELECT posexplode(split(space(299999), ' ')) AS (id, blank)) numbers;

-- Rules that could lose fire only on real statistics.
ANALYZE TABLE customers COMPUTE STATISTICS FOR COLUMNS;
ANALYZE TABLE orders COMPUTE STATISTICS FOR COLUMNS;
