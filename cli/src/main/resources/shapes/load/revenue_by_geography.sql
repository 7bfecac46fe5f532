-- The week's revenue by country, region and category, with subtotals.

-- query
INSERT OVERWRITE TABLE o.t7 PARTITION (dt = '2026-01-07')
SELECT coalesce(country, 'ALL'), coalesce(region, 'ALL'), coalesce(category, 'ALL'), count(*), sum(qty), sum(amount),
  round(sum(amount) / count(*), 2)
FROM v_order_wide
WHERE dt BETWEEN '2026-01-01' AND '2026-01-07' AND status = 'paid'
GROUP BY country, region, category WITH ROLLUP;
