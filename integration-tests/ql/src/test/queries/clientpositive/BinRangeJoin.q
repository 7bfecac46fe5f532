--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
-- Fuzzer shape: RANGE_JOIN
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=BinRangeJoin;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- Narrow, wide, inverted and NULL ranges, on both sides of zero and out to the ends of BIGINT.
create table ranges (id int, lo bigint, hi bigint) stored as orc;
insert into ranges values (1, 10, 20), (1, 10, 20), (2, -7, 10), (3, 40, 40), (4, 50, 20), (5, null,
  30), (6, -9223372036854775807, -3), (7, 45, 9223372036854775807), (8, 21, 22);
create table points (x bigint, m decimal(38,8), d date, t timestamp) stored as orc;
insert into points values (10, 0.5, '2020-01-01', '2020-01-01 00:00:00'), (20, 0.75000001,
  '2020-01-08', '2020-01-01 01:00:00.000000001'), (-3, -0.25, '1969-12-31', '1969-12-31
  23:59:59.5'), (0, 0, '1970-01-02', '1970-01-01 00:30:00'), (40, 1e25, '1500-02-27', '1500-02-27
  10:00:00'), (30, -99999999999.9, '1500-03-02', '2020-01-07 12:00:00'), (9223372036854775807, 1e25,
  '9999-12-20', '2020-03-08 02:30:00'), (null, null, null, null);
-- propolis:fires BinRangeJoin
select p.x, q.x from points p join points q on p.x between q.x - 10 and q.x + 10;
-- propolis:fires BinRangeJoin
select p.x, r.id from points p join ranges r on p.x between r.lo and r.hi;
-- propolis:fires BinRangeJoin
select p.x, r.id from ranges r, points p where r.hi > p.x and r.lo <= p.x and r.id < 6 and (r.id = 2
  or p.m > 0);
-- propolis:fires BinRangeJoin
select p.m, q.m from points p join points q on p.m > q.m - 0.75 and p.m <= q.m + 0.25;
-- propolis:fires BinRangeJoin
select p.d, q.d from points p join points q on p.d between q.d and date_add(q.d, 7);
-- propolis:fires BinRangeJoin
select p.t, q.t from points p join points q on p.t >= q.t and p.t < q.t + interval '1' hour;
-- propolis:fires BinRangeJoin
select p.t, q.d from points p join points q on p.t >= q.d and p.t <= q.d + interval '7' day;
set hive.auto.convert.join=true;
-- propolis:fires BinRangeJoin
select p.x, r.id from points p left join ranges r on p.x > r.lo and p.x < r.hi;
-- propolis:fires BinRangeJoin
select p.x, r.id from points p full join ranges r on p.x between r.lo and r.hi;
set hive.auto.convert.join=false;
-- propolis:fires BinRangeJoin
select r.id from ranges r left semi join points p on p.x between r.lo and r.hi;
-- propolis:fires BinRangeJoin
select p.x from points p where not exists (select 1 from ranges r where p.x between r.lo and r.hi);
-- propolis:fires BinRangeJoin
select a.id, e.id from a left join e on a.v between e.k and e.v;

-- Text, of which only some is a date or a time.
CREATE TABLE moments (t STRING) STORED AS ORC;
INSERT INTO moments VALUES ('2026-01-31'), ('2026-01-31 23:59:59'), ('2026-01-31T00:10'), ('2026-02-01 00:00:00'),
  ('2026-02-31'), ('2026-02-1'), ('2026-01-31 9:00'), (''), ('never'), (NULL);
CREATE TABLE periods (id INT, low STRING, high STRING) STORED AS ORC;
INSERT INTO periods VALUES (1, '2026-01-31 23:00', '2026-02-01 00:00:00'), (2, '2026-01-31', '2026-01-31'),
  (3, '2026-02-02', '2026-03-01'), (4, '2026-03-01', '2026-01-01'), (5, '2026-02', 'z'), (6, '', '2026-01-31 23'),
  (7, NULL, '2027-01-01');
-- propolis:fires BinRangeJoin
SELECT id, t FROM moments JOIN periods ON t BETWEEN low AND high WHERE id < 5;
-- propolis:fires BinRangeJoin
SELECT id, t FROM moments LEFT JOIN periods ON t >= low AND t < high;

-- The set operation reads the binned join twice, and Hive would share half of its lateral view.
-- Right: (3, 2), (5, 3).
set propolis.rules.enabled=ConvertSetOpToSemiJoin,BinRangeJoin,repair;
-- propolis:fires BinRangeJoin
select id, k from a where not exists (select 1 from b where b.v between a.v and a.v + 10
  and (a.k in (1, 7) or b.k is null)) intersect all select id, k from a;
