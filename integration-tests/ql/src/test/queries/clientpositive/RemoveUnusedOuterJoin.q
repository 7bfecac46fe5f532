--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
-- Fuzzer shape: UNUSED_OUTER_JOIN
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=RemoveUnusedOuterJoin;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

create table keyed (k int, v int, primary key (k) disable novalidate rely) stored as orc;
create view latest as select k, v, tags from (select k, v, array(id) tags, row_number() over
  (partition by k order by id desc) rn from b) t where rn = 1;
set propolis.force=false;
-- propolis:fires RemoveUnusedOuterJoin
select a.id from a left join latest l on a.k = l.k;
-- propolis:fires RemoveUnusedOuterJoin
select a.v from (select k, id, sum(v) s from b group by k, id) g right join a on g.k = a.k + 1 and
  g.id = a.id and g.s > a.v;
-- propolis:fires RemoveUnusedOuterJoin
select a.v from a left join (select k from (select k, row_number() over (partition by k order by v)
  rn from b) t where rn <= 1) l on a.k <=> l.k;

-- A view over several look-ups, the second through the first.
create view wide as select a.id, l.v lv, l.tags, keyed.v kv from a left join latest l on a.k = l.k
  left join keyed on keyed.k = l.v;
-- propolis:fires RemoveUnusedOuterJoin
select id, lv from wide;

-- Duplicates that are discarded need no unique key.
-- propolis:fires RemoveUnusedOuterJoin
select a.k, max(a.v), count(distinct a.id) from a left join b on a.k = b.k group by a.k;
-- propolis:fires RemoveUnusedOuterJoin
select e.id from e left join latest l on e.k = l.k;
