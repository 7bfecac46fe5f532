--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
-- Fuzzer shape: SET_OPERATION
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=ConvertSetOpToSemiJoin;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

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
select k, v from b except select k, v from a;
-- propolis:fires ConvertSetOpToSemiJoin
select k from a intersect all select k from b;
-- propolis:fires ConvertSetOpToSemiJoin
select k from a except all select k from b where id > 1;
-- propolis:fires ConvertSetOpToSemiJoin
select k from a except select k from e;
-- propolis:fires ConvertSetOpToSemiJoin
select k from a intersect select k from e;
set propolis.force=false;
set hive.auto.convert.join=true;

-- Hive's cardinality-preserving join rule would take the computed column for the key.
create table keyed (id int, p int, primary key (id) disable rely);
insert into keyed values (1, 1), (2, 1), (3, null);
create table flags (f boolean, k int) partitioned by (q int);
set propolis.force=true;
set propolis.rules.enabled=ConvertSetOpToSemiJoin,PushSemiJoinBelowAggregate,PushAggregateBelowJoin;
-- propolis:fires ConvertSetOpToSemiJoin
select c, p from (select distinct p, p is not null and p >= id as c from keyed) t intersect select f,
  k from flags;
