-- A rewrite. Hive groups all orders, then discards the 99% that are not of one city's customers.
SELECT customer_id, product_id, units
FROM (SELECT customer_id, product_id, sum(quantity) AS units
      FROM orders GROUP BY customer_id, product_id) purchases
WHERE customer_id IN (SELECT id FROM customers WHERE city_id = 7);

-- Another. For orders placed by a customer or paid with their card, Hive tries every pair of rows.
SELECT count(*), sum(o.quantity)
FROM orders o JOIN customers c ON o.customer_id = c.id OR o.card = c.card
WHERE c.city_id = 7;

-- An operator. The plan stays, and the running totals are computed in flat arrays.
SELECT max(so_far), sum(so_far)
FROM (SELECT sum(quantity) OVER (PARTITION BY customer_id ORDER BY id) AS so_far FROM orders) totals;

-- A repair. The grand total has no city, but Hive gives it the one in the filter.
SELECT city_id, count(*) FROM customers WHERE city_id = 7 GROUP BY ROLLUP (city_id);
