-- Running totals for one city's customers. Hive computes them for everyone first.
SELECT customer_id, id, so_far
FROM (SELECT customer_id, id, sum(quantity) OVER (PARTITION BY customer_id ORDER BY id) AS so_far
      FROM orders) totals
WHERE customer_id IN (SELECT id FROM customers WHERE city_id = 7);

-- What one city's customers bought. Hive groups all orders, then discards 99% of the groups.
SELECT customer_id, product_id, units
FROM (SELECT customer_id, product_id, sum(quantity) AS units
      FROM orders GROUP BY customer_id, product_id) purchases
WHERE customer_id IN (SELECT id FROM customers WHERE city_id = 7);

-- Orders placed by a customer or paid with their card. Hive tries every pair of rows.
SELECT count(*), sum(o.quantity)
FROM orders o JOIN customers c ON o.customer_id = c.id OR o.card = c.card
WHERE c.city_id = 7;
