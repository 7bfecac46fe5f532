--! qt:dataset:a,b,large
-- SORT_QUERY_RESULTS
-- Fuzzer shape: JOIN_GRAPH
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=OrderJoins,repair;
set hive.exec.check.crossproducts=false;
set hive.auto.convert.join=true;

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

-- The small table comes first, below an outer, a semi and an anti join. Keys repeat, and some are NULL.
-- propolis:fires OrderJoins
select x.id, y.v, b.v from big_a x left join big_b y on x.k = y.k join b on x.id = b.id;
-- propolis:fires OrderJoins
select x.id, y.v, b.v from big_b y right join big_a x on x.k = y.k and x.v > 10 join b on x.k = b.k;
-- propolis:fires OrderJoins
select x.id, b.v from big_a x left semi join big_b y on x.k = y.k and x.id <> y.id join b on x.id = b.id;
-- propolis:fires OrderJoins
select t.id, b.v from (select * from big_a x where not exists (select 1 from big_b y where y.id = x.k + 1)) t
  join b on t.id = b.id;

-- A condition on the padded side waits for the outer join, and a second outer join for the first.
-- propolis:fires OrderJoins
select x.id, y.id, b.id from big_a x left join big_b y on x.k = y.k join b on x.id = b.id
  where coalesce(y.v, 0) < b.id * 10;
-- propolis:fires OrderJoins
select x.id, y.id, z.id from big_a x left join big_b y on x.k = y.k left join big_a z on y.id = z.id
  join b on x.k <=> b.k;

-- A computed key with a further condition, and a filter on the padded side between two outer joins.
-- propolis:fires OrderJoins
select x.id, y.v, b.v from big_b y right join big_a x on x.k = y.k, b where b.id = x.id + 1 and b.v > x.v;
-- propolis:fires OrderJoins
select x.id, y.id, z.id, b.id from big_a x left join big_b y on x.k = y.k left join big_a z on z.k = y.k
  join b on x.id = b.id where coalesce(y.v, 0) < 30;

-- Empty inputs.
-- propolis:fires OrderJoins
select x.id, y.v from big_a x left join large y on x.k = y.id join b on x.id = b.id;
-- propolis:fires OrderJoins
select count(*), count(y.v) from large x left join big_b y on x.id = y.k join b on x.id = b.id;

-- Under a write, and beside rand().
create table written (id int, v int) stored as orc;
-- propolis:fires OrderJoins
insert overwrite table written select x.id, y.v from big_a x left join big_b y on x.k = y.k join b on x.id = b.id;
select * from written;
-- propolis:fires OrderJoins
select x.id, y.v, rand() < 2 from big_a x left join big_b y on x.k = y.k join b on x.id = b.id;
