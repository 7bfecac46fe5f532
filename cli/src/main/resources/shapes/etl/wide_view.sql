-- A dashboard's query on a view, which needs one of the view's three joins.

-- query
SELECT `v`.`category` AS `category`, SUM(`v`.`amount`) AS `sum_amount_ok`
FROM `v_order_wide` `v`
WHERE CAST(`v`.`dt` AS DATE) >= CAST('2026-01-01' AS DATE)
GROUP BY `v`.`category`;

-- reference
SELECT s.category, SUM(o.amount)
FROM dwd_order o
LEFT JOIN dim_sku s ON o.sku_id = s.sku_id
WHERE o.dt >= '2026-01-01'
GROUP BY s.category;
