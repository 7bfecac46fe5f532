-- The filter is costly and leaves few rows, so the input must not be computed twice.

-- query
SELECT count(*), sum(cs_net_paid)
FROM (SELECT cs_net_paid, row_number() OVER (PARTITION BY cs_item_sk ORDER BY cs_order_number) n
      FROM catalog_sales WHERE md5(concat(cs_order_number, '-', cs_item_sk)) LIKE '00%') t
WHERE n = 1;
