--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
-- Fuzzer shape: EXISTS_WITH_INEQUALITY
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=ReduceExistenceToExtremum;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- NULL keys, NULL values, and groups with one value.
-- propolis:fires ReduceExistenceToExtremum
select a.id from a where exists (select 1 from a b where b.k = a.k and b.v <> a.v);
-- propolis:fires ReduceExistenceToExtremum
select a.id from a where not exists (select 1 from b where b.k = a.k and b.v <> a.v);
-- propolis:fires ReduceExistenceToExtremum
select a.id from a where not exists (select 1 from a b where a.v < b.v and b.k = a.k);
-- propolis:fires ReduceExistenceToExtremum
select a.id from a left semi join b on a.k + 1 = b.k and a.v * 2 <= b.v and b.id > 1;
set hive.auto.convert.join=true;
-- propolis:fires ReduceExistenceToExtremum
select a.id, b.id from b right join a on a.k = b.k and a.v >= b.v where b.k is null;
set hive.auto.convert.join=false;

-- No key at all, and an empty input.
-- propolis:fires ReduceExistenceToExtremum
select a.id from a where exists (select 1 from b where b.v > a.v);
-- propolis:fires ReduceExistenceToExtremum
select a.id from a where not exists (select 1 from e where e.v > a.v);

-- Only keys are needed, so both sides are reduced.
-- propolis:fires ReduceExistenceToExtremum
select distinct x.k from a x join b y on x.k = y.k and x.v <> y.v;
-- propolis:fires ReduceExistenceToExtremum
select distinct x.k from a x join b y on x.k <=> y.k and x.id > y.id;
