--! qt:dataset:a,b,e,large
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=ConvertSetOpToSemiJoin;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- propolis:fires ConvertSetOpToSemiJoin
explain cbo select k, v from a intersect select k, v from b;

-- NULL equals NULL, and each row comes once.
-- propolis:fires ConvertSetOpToSemiJoin
select k, v from a intersect select k, v from b;
-- propolis:fires ConvertSetOpToSemiJoin
select k from a except select k from b where id > 1 and id < 4;
-- propolis:fires ConvertSetOpToSemiJoin
select k, v from a except select k, v from b;
set hive.auto.convert.join=true;
-- propolis:fires ConvertSetOpToSemiJoin
select k from b intersect select cast(k as bigint) from a intersect select k from a where id > 1;
-- propolis:fires ConvertSetOpToSemiJoin
select k, v from a except select k, v from b;
set hive.auto.convert.join=false;

-- The set operation stays where rows are counted, or where the small input comes first.
-- propolis:fires ConvertSetOpToSemiJoin
explain cbo select k from b except select k from a;
-- propolis:fires ConvertSetOpToSemiJoin
select k, v from b except select k, v from a;
-- propolis:fires ConvertSetOpToSemiJoin
select k from a intersect all select k from b;
-- propolis:fires ConvertSetOpToSemiJoin
select k from a except all select k from b where id > 1;
-- propolis:fires ConvertSetOpToSemiJoin
select k from a except select k from e;
-- propolis:fires ConvertSetOpToSemiJoin
select k from a intersect select k from e;
-- propolis:declines ConvertSetOpToSemiJoin floating point
explain cbo select k / 2 from a intersect select k / 2 from b;
-- propolis:declines ConvertSetOpToSemiJoin other rows a second time
explain cbo select k from (select k from b limit 2) t except select k from a;
-- propolis:declines ConvertSetOpToSemiJoin other rows a second time
explain cbo select k from b where rand() < 0.5 except all select k from a;
set propolis.force=false;
-- propolis:declines ConvertSetOpToSemiJoin too large to broadcast
explain cbo select id, k from large intersect select id, k from a;
set hive.auto.convert.join=true;
-- propolis:fires ConvertSetOpToSemiJoin
explain cbo select id, k from large intersect select id, k from a;
-- propolis:declines ConvertSetOpToSemiJoin too large to broadcast
explain cbo select id from large intersect select id + 1 from large;
-- propolis:declines ConvertSetOpToSemiJoin too few rows to save
explain cbo select k from a intersect select k from b;
create table unanalyzed (id int, k int) stored as orc;
alter table unanalyzed update statistics set ('numRows' = '1000000');
-- propolis:declines ConvertSetOpToSemiJoin statistics are missing
explain cbo select k from unanalyzed intersect select k from b;

-- Hive's cardinality-preserving join rule would take the computed column for the key.
create table keyed (id int, p int, primary key (id) disable rely);
insert into keyed values (1, 1), (2, 1), (3, null);
create table flags (f boolean, k int) partitioned by (q int);
set propolis.force=true;
set propolis.rules.enabled=ConvertSetOpToSemiJoin,PushSemiJoinBelowAggregate,PushAggregateBelowJoin;
-- propolis:fires ConvertSetOpToSemiJoin
select c, p from (select distinct p, p is not null and p >= id as c from keyed) t intersect select f,
  k from flags;
