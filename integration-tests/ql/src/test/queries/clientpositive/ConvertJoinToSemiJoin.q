--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
-- Fuzzer shape: DUPLICATE_BLIND_JOIN
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=ConvertJoinToSemiJoin;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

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

-- A key that is computed from two columns of the side that goes.
-- propolis:fires ConvertJoinToSemiJoin
select distinct b.k from b cross join a where case when a.id > 2 then a.k end = b.k;
