-- A small shop's warehouse (model-written): JSON logs, daily string partitions, a feed of changes, snapshots
-- and a wide view.

-- A million rows of random numbers, and the tables that the statements write to.
CREATE TABLE IF NOT EXISTS default.seq STORED AS ORC AS
SELECT x.p*1000+y.p AS i, cast(rand(11)*1e9 as int) AS a, cast(rand(2027)*1e9 as int) AS b,
  cast(rand(30011)*1e9 as int) AS c, cast(rand(400009)*1e9 as int) AS d, cast(rand(5000011)*1e9 as int) AS e,
  cast(rand(60000013)*1e9 as int) AS f
FROM (SELECT posexplode(split(space(999), ' ')) AS (p, v)) x
LATERAL VIEW posexplode(split(space(999), ' ')) y AS p, v;
CREATE DATABASE IF NOT EXISTS o;
CREATE TABLE IF NOT EXISTS o.t1 (c0 string) PARTITIONED BY (dt string) STORED AS ORC;
CREATE TABLE IF NOT EXISTS o.t2 (c0 string, c1 string) PARTITIONED BY (dt string) STORED AS ORC;
CREATE TABLE IF NOT EXISTS o.t3 (c0 string, c1 string, c2 string) PARTITIONED BY (dt string) STORED AS ORC;
CREATE TABLE IF NOT EXISTS o.t4 (c0 string, c1 string, c2 string, c3 string) PARTITIONED BY (dt string) STORED
  AS ORC;
CREATE TABLE IF NOT EXISTS o.t5 (c0 string, c1 string, c2 string, c3 string, c4 string) PARTITIONED BY (dt
  string) STORED AS ORC;
CREATE TABLE IF NOT EXISTS o.t6 (c0 string, c1 string, c2 string, c3 string, c4 string, c5 string) PARTITIONED
  BY (dt string) STORED AS ORC;
CREATE TABLE IF NOT EXISTS o.t7 (c0 string, c1 string, c2 string, c3 string, c4 string, c5 string, c6 string)
  PARTITIONED BY (dt string) STORED AS ORC;
CREATE TABLE IF NOT EXISTS o.t8 (c0 string, c1 string, c2 string, c3 string, c4 string, c5 string, c6 string,
  c7 string) PARTITIONED BY (dt string) STORED AS ORC;
CREATE TABLE IF NOT EXISTS o.t9 (c0 string, c1 string, c2 string, c3 string, c4 string, c5 string, c6 string,
  c7 string, c8 string) PARTITIONED BY (dt string) STORED AS ORC;
CREATE TABLE IF NOT EXISTS o.t10 (c0 string, c1 string, c2 string, c3 string, c4 string, c5 string, c6 string,
  c7 string, c8 string, c9 string) PARTITIONED BY (dt string) STORED AS ORC;
CREATE TABLE IF NOT EXISTS o.u3 (c0 string, c1 string, c2 string) PARTITIONED BY (dt string) STORED AS ORC;
CREATE TABLE IF NOT EXISTS o.u4 (c0 string, c1 string, c2 string, c3 string) PARTITIONED BY (dt string) STORED
  AS ORC;
CREATE TABLE IF NOT EXISTS o.v3 (c0 string, c1 string, c2 string) PARTITIONED BY (dt string) STORED AS ORC;

-- The tables that they read, in the current database.
CREATE TABLE ods_log (line string) PARTITIONED BY (dt string) STORED AS ORC;
CREATE TABLE dwd_event (event_id bigint, user_id string, session_id string, event_type string, page string,
  sku_id bigint, channel string, platform string, event_time string, duration int, tags string) PARTITIONED BY
  (dt string) STORED AS ORC;
CREATE TABLE dwd_order (order_id bigint, user_id string, sku_id bigint, region_id int, status string, qty int,
  amount decimal(16, 2), pay_time string) PARTITIONED BY (dt string) STORED AS ORC;
CREATE TABLE dim_user (user_id string, name string, email string, phone string, level string, city string,
  reg_date string, update_time string) PARTITIONED BY (dt string) STORED AS ORC;
CREATE TABLE ods_user_inc (user_id string, name string, email string, phone string, level string, city string,
  reg_date string, update_time string) PARTITIONED BY (dt string) STORED AS ORC;
CREATE TABLE ods_order_cdc (order_id bigint, user_id string, sku_id bigint, status string, amount decimal(16,
  2), op string, update_time string, seq bigint) PARTITIONED BY (dt string) STORED AS ORC;
CREATE TABLE dim_user_zip (user_id string, level string, city string, start_date string, end_date string)
  STORED AS ORC;
CREATE TABLE dim_sku (sku_id bigint, sku_name string, category string, brand string, price decimal(16, 2))
  STORED AS ORC;
CREATE TABLE dim_region (region_id int, region string, country string) STORED AS ORC;
CREATE TABLE dim_date (d string, ym string, wk int) STORED AS ORC;
CREATE TABLE dim_promo (promo_id int, start_time string, end_time string) STORED AS ORC;
CREATE TABLE crm_lead (lead_id bigint, email string, phone string) STORED AS ORC;
INSERT OVERWRITE TABLE ods_log PARTITION (dt = '2026-01-07')
SELECT concat('{"event_id":', i, ',"user_id":"', concat('u', cast(pow(a/1e9, 2)*200000 as int)),
  '","session_id":"s', b%90000, '","event_type":"', array('view', 'view', 'view', 'click', 'cart',
  'pay')[c%6], '","page":"/p/', d%300, '","sku_id":', e%20000, ',"channel":"ch', b%12, '","platform":"',
  array('ios', 'android', 'web')[d%3], '","ts":"', concat('2026-01-07', ' ', lpad(cast(f%24 as string), 2,
  '0'), ':', lpad(cast((f div 24)%60 as string), 2, '0'), ':', lpad(cast((f div 1440)%60 as string), 2, '0')),
  '","duration":', c%600, ',"items":"', e%20000, ',', f%20000, ',', b%20000,
  '","ua":"Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36"}')
FROM default.seq
WHERE i < 200000;
INSERT OVERWRITE TABLE dwd_event PARTITION (dt)
SELECT i, concat('u', cast(pow(a/1e9, 2)*200000 as int)), concat('s', b%300000), array('view', 'view', 'view',
  'click', 'cart', 'pay')[c%6], concat('/p/', d%300), e%20000, concat('ch', b%12), array('ios', 'android',
  'web')[cast(d div 300 as int)%3], concat(cast(date_add('2026-01-01', if(i < 600000, cast(i div 100000 as
  int), 6)) as string), ' ', lpad(cast(f%24 as string), 2, '0'), ':', lpad(cast((f div 24)%60 as string), 2,
  '0'), ':', lpad(cast((f div 1440)%60 as string), 2, '0')), (c div 6)%600, concat('t', e%50, ',t', f%50,
  ',t', d%50), cast(date_add('2026-01-01', if(i < 600000, cast(i div 100000 as int), 6)) as string)
FROM default.seq;
INSERT OVERWRITE TABLE dwd_order PARTITION (dt)
SELECT i, concat('u', cast(pow(b/1e9, 2)*200000 as int)), c%20000, d%200, array('paid', 'paid', 'paid',
  'refund', 'cancel')[e%5], 1+f%4, (a%50000)/100, concat(cast(date_add('2026-01-01', if(i < 360000, cast(i div
  60000 as int), 6)) as string), ' ', lpad(cast(f%24 as string), 2, '0'), ':', lpad(cast((f div 24)%60 as
  string), 2, '0'), ':', lpad(cast((f div 1440)%60 as string), 2, '0')), cast(date_add('2026-01-01', if(i <
  360000, cast(i div 60000 as int), 6)) as string)
FROM default.seq
WHERE i < 600000;
INSERT OVERWRITE TABLE dim_user PARTITION (dt)
SELECT concat('u', i%200000), concat('name', i%200000), concat('m', i%200000, '@x.com'), concat('555',
  i%200000), concat('L', (i%200000)%5), concat('city', (i%200000)%300), cast(date_add('2025-01-01',
  (i%200000)%372) as string), '2025-12-01 00:00:00', cast(date_add('2026-01-01', 3+cast(i div 200000 as int))
  as string)
FROM default.seq
WHERE i < 800000;
INSERT OVERWRITE TABLE ods_user_inc PARTITION (dt = '2026-01-07')
SELECT concat('u', i*41), concat('new', i), concat('n', i, '@x.com'), concat('556', i), concat('L', a%5),
  concat('city', b%300), '2025-06-01', concat('2026-01-07', ' ', lpad(cast(f%24 as string), 2, '0'), ':',
  lpad(cast((f div 24)%60 as string), 2, '0'), ':', lpad(cast((f div 1440)%60 as string), 2, '0'))
FROM default.seq
WHERE i < 5000;
INSERT OVERWRITE TABLE ods_order_cdc PARTITION (dt = '2026-01-07')
SELECT a%150000, concat('u', a%150000), b%20000, array('new', 'paid', 'ship', 'done')[c%4], (d%50000)/100,
  if(e%50 = 0, 'D', 'U'), concat('2026-01-07', ' ', lpad(cast(f%24 as string), 2, '0'), ':', lpad(cast((f div
  24)%60 as string), 2, '0'), ':', lpad(cast((f div 1440)%60 as string), 2, '0')), i
FROM default.seq
WHERE i < 500000;
INSERT OVERWRITE TABLE dim_user_zip
SELECT concat('u', i%200000), concat('L', a%5), concat('city', b%300), if(i < 200000, '2025-01-01',
  '2026-01-03'), if(i < 100000, '2026-01-02', '9999-12-31')
FROM default.seq
WHERE i < 300000;
INSERT OVERWRITE TABLE dim_sku
SELECT i, concat('sku', i), concat('cat', a%40), concat('brand', b%500), (c%50000)/100
FROM default.seq
WHERE i < 20000;
INSERT OVERWRITE TABLE dim_region
SELECT i, concat('r', i), concat('c', i%10)
FROM default.seq
WHERE i < 200;
INSERT OVERWRITE TABLE dim_date
SELECT cast(date_add('2025-01-01', i) as string), substr(date_add('2025-01-01', i), 1, 7),
  weekofyear(date_add('2025-01-01', i))
FROM default.seq
WHERE i < 730;
INSERT OVERWRITE TABLE dim_promo
SELECT i, cast(from_unixtime(1767225600+i*2000) as string), cast(from_unixtime(1767225600+i*2000+3600) as
  string)
FROM default.seq
WHERE i < 300;
INSERT OVERWRITE TABLE crm_lead
SELECT i, concat('m', a%400000, '@x.com'), concat('555', b%400000)
FROM default.seq
WHERE i < 300;
CREATE VIEW v_order_wide AS
SELECT o.order_id, o.user_id, o.sku_id, o.status, o.qty, o.amount, o.dt, s.category, s.brand, r.region,
  r.country, u.level, u.city
FROM dwd_order o
LEFT JOIN dim_sku s ON o.sku_id = s.sku_id
LEFT JOIN dim_region r ON o.region_id = r.region_id
LEFT JOIN dim_user u ON o.user_id = u.user_id AND u.dt = '2026-01-07';
CREATE VIEW v_order_latest AS
SELECT order_id, user_id, sku_id, status, amount
FROM (SELECT *, row_number() OVER (PARTITION BY order_id ORDER BY update_time DESC, seq DESC) rn FROM
  ods_order_cdc) t
WHERE rn = 1;
