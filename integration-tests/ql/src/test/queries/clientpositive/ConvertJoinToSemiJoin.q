--! qt:dataset:a,b,e,large
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=ConvertJoinToSemiJoin;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- propolis:fires ConvertJoinToSemiJoin
explain cbo select distinct a.v from a join b on a.k = b.k;
-- propolis:fires ConvertJoinToSemiJoin
select distinct a.v from a join b on a.k = b.k;

-- The left side is dropped, and its key is taken from the right.
-- propolis:fires ConvertJoinToSemiJoin
select b.k, min(a.v), count(distinct a.id) from b, a where a.k = b.k and b.id <= a.id group by b.k;
-- propolis:fires ConvertJoinToSemiJoin
select a.id from a where a.k in (select x.id from b x join b y on x.k + 1 = y.k);
set hive.auto.convert.join=true;
-- propolis:fires ConvertJoinToSemiJoin
select a.v from a join b on a.k <=> b.k union select b.v from b join a on a.k = b.k;
set hive.auto.convert.join=false;
-- propolis:fires ConvertJoinToSemiJoin
select max(a.v) from a join e on a.k = e.k;

-- Something counts the duplicates, or reads both sides.
-- propolis:skips ConvertJoinToSemiJoin
explain cbo select a.k, max(a.v), count(*) from a join b on a.k = b.k group by a.k;
-- propolis:skips ConvertJoinToSemiJoin
explain cbo select distinct a.v, b.v from a join b on a.k = b.k;
-- propolis:skips ConvertJoinToSemiJoin
explain cbo select distinct v from (select a.v from a join b on a.k = b.k order by a.v limit 2) t;
-- propolis:skips ConvertJoinToSemiJoin
explain cbo select max(n) from (select row_number() over (order by a.v) n from a join b on a.k =
  b.k) t;
-- propolis:skips ConvertJoinToSemiJoin
explain cbo select distinct a.v + rand() * a.id, rand() from a join b on a.k = b.k;
-- propolis:declines ConvertJoinToSemiJoin no comparison
explain cbo select distinct a.v from a join b on a.k = b.k and (a.id = 1 or b.id = 2 and a.v is
  null);
-- propolis:declines ConvertJoinToSemiJoin not deterministic
explain cbo select distinct a.v from a join b on a.k = b.k and a.v + b.v > rand();
-- A key that is computed from two columns of the side that goes.
-- propolis:fires ConvertJoinToSemiJoin
select distinct b.k from b cross join a where case when a.id > 2 then a.k end = b.k;

set propolis.force=false;
-- propolis:fires ConvertJoinToSemiJoin
explain cbo select distinct x.v from large x join large y on x.k = y.k;
-- propolis:declines ConvertJoinToSemiJoin too few rows
explain cbo select distinct a.v from a join b on a.id = b.id;
create table unanalyzed (id int, k int) stored as orc;
alter table unanalyzed update statistics set ('numRows' = '1000000');
-- propolis:declines ConvertJoinToSemiJoin statistics are missing
explain cbo select distinct x.id from unanalyzed x join unanalyzed y on x.k = y.k;
