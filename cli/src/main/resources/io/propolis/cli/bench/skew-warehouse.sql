-- A marketplace whose data is lopsided (model-written): guests share one user id, a few items sell most, most visits
-- have no coupon, and one country dominates. Each table that the statements read has 16 files.

CREATE TABLE seq STORED AS ORC AS
SELECT x.p*1000+y.p AS i, cast(rand(3)*1e9 AS int) AS a, cast(rand(1009)*1e9 AS int) AS b, cast(rand(20011)*1e9 AS
  int) AS c, cast(rand(300007)*1e9 AS int) AS d, cast(rand(4000037)*1e9 AS int) AS e
FROM (SELECT posexplode(split(space(1999),' ')) AS (p,v)) x
LATERAL VIEW posexplode(split(space(999),' ')) y AS p,v;

SET mapreduce.job.reduces=16;

CREATE TABLE visits STORED AS ORC AS
SELECT cast(i AS bigint) visit_id, CASE WHEN a%100<45 THEN 'guest' WHEN a%100<55 THEN '' ELSE concat('u',(a div
  100)%400000) END user_id, cast(CASE WHEN b%100<30 THEN 7 WHEN b%100<45 THEN 11 WHEN b%100<50 THEN 13 ELSE (b div
  100)%400000 END AS bigint) item_id, if(c%100<60,NULL,cast((c div 100)%400000 AS bigint)) coupon_id,
  if(d%100<75,'US',concat('C',d%25)) country, concat('d',e%600000) device, cast((e%100000)/100 AS decimal(12,2))
  amount, cast(1767225600+d%604800 AS bigint) ts, concat('/catalog/',c%5000,'/page/',e%97) url
FROM seq DISTRIBUTE BY visit_id;

CREATE TABLE users STORED AS ORC AS
SELECT concat('u',i) user_id, concat('name ',a) name, concat('segment',b%20) segment, concat('city',c%500) city
FROM seq WHERE i<400000 DISTRIBUTE BY user_id;

CREATE TABLE items STORED AS ORC AS
SELECT cast(i AS bigint) item_id, concat('item number ',a) title, concat('brand',b%900) brand, cast((c%50000)/100 AS
  decimal(12,2)) price
FROM seq WHERE i<400000 DISTRIBUTE BY item_id;

CREATE TABLE coupons STORED AS ORC AS
SELECT cast(i AS bigint) coupon_id, concat('coupon code ',a) code, concat('campaign',b%300) campaign
FROM seq WHERE i<400000 DISTRIBUTE BY coupon_id;

SET mapreduce.job.reduces=-1;

CREATE TABLE out3 (c0 string, c1 string, c2 string) STORED AS ORC;
