-- Orders within each promotion. The times are strings.

-- query
INSERT OVERWRITE TABLE o.t3 PARTITION (dt = '2026-01-07')
SELECT p.promo_id, count(*), sum(o.amount)
FROM dwd_order o
JOIN dim_promo p ON o.pay_time BETWEEN p.start_time AND p.end_time
WHERE o.dt >= '2026-01-01'
GROUP BY p.promo_id;

-- reference
INSERT OVERWRITE TABLE o.t3 PARTITION (dt = '2026-01-07')
SELECT p.promo_id, count(*), sum(o.amount)
FROM dwd_order o
JOIN (SELECT promo_id, start_time, end_time, cast(date_add(start_time, k) AS string) d FROM dim_promo LATERAL
  VIEW posexplode(split(space(datediff(end_time, start_time)), ' ')) t AS k, z) p ON substr(o.pay_time, 1, 10)
  = p.d
WHERE o.dt >= '2026-01-01' AND o.pay_time BETWEEN p.start_time AND p.end_time
GROUP BY p.promo_id;
