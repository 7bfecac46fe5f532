--! qt:dataset:a,b,e,large
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=PushInnerJoinBelowOuterJoin;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- propolis:fires PushInnerJoinBelowOuterJoin
explain cbo select a.id, b.v, d.v from a left join b on a.k = b.k join b d on a.id = d.id;

-- NULL keys, and duplicates on every side.
-- propolis:fires PushInnerJoinBelowOuterJoin
select a.id, b.v, d.v from a left join b on a.k = b.k join b d on a.k = d.k;
-- propolis:fires PushInnerJoinBelowOuterJoin
select a.id, b.v, d.v from b right join a on a.k = b.k, b d where d.id = a.id + 1 and d.v > a.v;

-- Below an anti join, and past a filter and other joins.
-- propolis:fires PushInnerJoinBelowOuterJoin
select a.id, d.v from (select * from a where not exists (select 1 from b where b.v = a.v)) a join b
  d on a.k = d.k;
set hive.auto.convert.join=true;
-- propolis:fires PushInnerJoinBelowOuterJoin
select a.id, b.id, c.id, d.id from a left join b on a.k = b.k left join e c on c.k = b.k join b d on
  a.id = d.id where coalesce(b.v, 0) < 30;
set hive.auto.convert.join=false;
-- propolis:fires PushInnerJoinBelowOuterJoin
select a.id, b.v, e.v from a left join b on a.k = b.k join e on a.id = e.id;

-- The inner join reads the padded side, or there is no preserved side.
-- propolis:skips PushInnerJoinBelowOuterJoin
explain cbo select a.id, d.v from a left join b on a.k = b.k join b d on coalesce(b.id, a.id) =
  d.id;
-- propolis:skips PushInnerJoinBelowOuterJoin
explain cbo select a.id, b.v, d.v from a full join b on a.k = b.k join b d on a.id <=> d.id;
-- propolis:declines PushInnerJoinBelowOuterJoin could fail
explain cbo select a.id, b.v from a left join b on a.k = b.k join b d on a.id = d.id and concat(a.v)
  rlike concat(d.v);
-- propolis:declines PushInnerJoinBelowOuterJoin on the way is not deterministic
explain cbo select t.id, t.v from (select a.id, b.v from a left join b on a.k = b.k and a.v + b.v >
  rand()) t join b d on t.id = d.id;
set propolis.force=false;
-- propolis:fires PushInnerJoinBelowOuterJoin
explain cbo select count(b.v) from large l left join large b on l.id = b.id join a on l.k = a.k;
-- propolis:declines PushInnerJoinBelowOuterJoin keeps too many rows
explain cbo select count(b.v) from large l left join large b on l.id = b.id join a on l.g = a.k;
-- propolis:declines PushInnerJoinBelowOuterJoin too few rows
explain cbo select a.id, b.v, d.v from a left join b on a.k = b.k join b d on a.id = d.id;
create table unanalyzed (id int, k int) stored as orc;
alter table unanalyzed update statistics set ('numRows' = '1000000');
-- propolis:declines PushInnerJoinBelowOuterJoin statistics are missing
explain cbo select u.id, b.v from unanalyzed u left join b on u.k = b.k join a on u.id = a.id;

-- A calendar has thirty days for each monthly partition, so a sixth of its days meets a sixth of
-- the partitions. The stray partition does not mislead the estimate.
create table monthly (id int) partitioned by (day int) stored as orc;
insert into monthly select pos, if(pos = 1, -99999, pos % 12 * 30) from (select
  posexplode(split(space(20000), ' '))) t;
create table calendar stored as orc as select pos as day, pos div 60 as season from (select
  posexplode(split(space(359), ' '))) t;
analyze table calendar compute statistics for columns;
create table prices stored as orc as select pos as id, pos as v from (select
  posexplode(split(space(999), ' '))) t;
-- propolis:fires PushInnerJoinBelowOuterJoin
explain cbo select count(b.v) from monthly m left join prices b on m.id = b.id join calendar c on
  m.day = c.day where c.season = 1;
-- propolis:declines PushInnerJoinBelowOuterJoin keeps too many rows
explain cbo select count(b.v) from monthly m left join prices b on m.id = b.id join calendar c on
  m.day = c.day;
-- Beside the shuffle of the other side, there is nothing to save.
-- propolis:declines PushInnerJoinBelowOuterJoin would not save enough
explain cbo select count(b.v) from monthly m left join large b on m.id = b.id join calendar c on
  m.day = c.day where c.season = 1;
-- propolis:declines PushInnerJoinBelowOuterJoin keeps too many rows
explain cbo select count(b.v) from monthly m left join large b on m.id = b.id join calendar c on
  m.day = c.day;
-- Two monthly tables match each other, also by way of the calendar.
-- propolis:declines PushInnerJoinBelowOuterJoin keeps too many rows
explain cbo select sum(b.v * d.n) from monthly m left join large b on m.id = b.id join (select
  c.day, count(*) as n from calendar c join monthly o on c.day = o.day group by c.day) d on m.day =
  d.day;
