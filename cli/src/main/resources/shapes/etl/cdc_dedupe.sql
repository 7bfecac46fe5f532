-- The last change of each order, with about three changes an order.

-- query
INSERT OVERWRITE TABLE o.t6 PARTITION (dt = '2026-01-07')
SELECT order_id, user_id, sku_id, status, amount, update_time
FROM (SELECT *, row_number() OVER (PARTITION BY order_id ORDER BY update_time DESC, seq DESC) rn FROM
  ods_order_cdc WHERE dt = '2026-01-07') t
WHERE rn = 1 AND op <> 'D';
