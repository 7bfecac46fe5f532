--! qt:dataset:a,b,large
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=ReduceByBloomFilter,repair;
set hive.exec.check.crossproducts=false;
set hive.auto.convert.join=false;
set hive.tez.dynamic.semijoin.reduction=true;

-- The rows of a and b, with the statistics of ten million.
create table big_a stored as orc as select * from a;
create table big_b stored as orc as select * from b;
alter table big_a update statistics set ('numRows' = '10000000');
alter table big_b update statistics set ('numRows' = '10000000');
alter table big_a update statistics for column id set ('numDVs' = '10000000', 'numNulls' = '0', 'lowValue' = '1', 'highValue' = '10000000');
alter table big_a update statistics for column k set ('numDVs' = '5000000', 'numNulls' = '0', 'lowValue' = '1', 'highValue' = '5000000');
alter table big_a update statistics for column v set ('numDVs' = '100', 'numNulls' = '0', 'lowValue' = '1', 'highValue' = '100');
alter table big_b update statistics for column id set ('numDVs' = '10000000', 'numNulls' = '0', 'lowValue' = '1', 'highValue' = '10000000');
alter table big_b update statistics for column k set ('numDVs' = '5000000', 'numNulls' = '0', 'lowValue' = '1', 'highValue' = '5000000');
alter table big_b update statistics for column v set ('numDVs' = '100', 'numNulls' = '0', 'lowValue' = '1', 'highValue' = '100');
set hive.exec.reducers.max=2;
set hive.compute.query.using.stats=false;

-- Keys repeat, and some are NULL.
-- propolis:fires ReduceByBloomFilter
select x.id, y.id from big_a x join big_b y on x.k = y.k where y.v = 10;
-- propolis:fires ReduceByBloomFilter
select y.id, x.id from big_b y left join big_a x on x.k = y.k where y.v in (10, 40);
-- propolis:fires ReduceByBloomFilter
select y.id from big_b y where y.v in (10, 40) and not exists (select 1 from big_a x where x.k = y.k);

-- Below an aggregate, and into the branches of a union.
-- propolis:fires ReduceByBloomFilter
select g.k, g.s, b.id from (select k, sum(v) s from big_a group by k) g join b on g.k = b.k;
-- propolis:fires ReduceByBloomFilter
select u.k, b.id from (select k from big_a union all select id from big_b) u join b on u.k = b.k;

-- No keys at all, an external table, and a write.
-- propolis:fires ReduceByBloomFilter
select count(*) from big_a x join large y on x.k = y.id where y.v = 10;
alter table big_a set tblproperties ('EXTERNAL' = 'TRUE');
create table written (id int, k int) stored as orc;
-- propolis:fires ReduceByBloomFilter
insert overwrite table written select x.id, y.id from big_a x join big_b y on x.k = y.k where y.v = 10 and rand() < 2;
select * from written;

-- A map join drops them as early.
set hive.auto.convert.join=true;

-- Hive would hash ten million rows for the sake of a few. The join becomes a shuffle, behind the filter.
set hive.auto.convert.join.noconditionaltask.size=2000000000;
set hive.explain.user=true;
-- propolis:fires ReduceByBloomFilter
explain select b.id, x.id from b left join big_a x on x.k = b.k;
-- propolis:fires ReduceByBloomFilter
select b.id, x.id from b left join big_a x on x.k = b.k;
-- propolis:fires ReduceByBloomFilter
select b.id from b where not exists (select 1 from big_a x where x.k = b.k and x.id <> b.id);
