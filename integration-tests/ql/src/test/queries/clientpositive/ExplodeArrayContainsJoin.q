--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
-- Fuzzer shape: ARRAY_JOIN
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=ExplodeArrayContainsJoin;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- Repeated and NULL elements, empty and NULL arrays, and a row that occurs twice.
create table lists stored as orc as select id, case id when 3 then array_remove(array(1), 1) when 4
  then null else array(k, 1, v % 7, null) end ids, concat(k, ',1,1') csv from (select * from a union
  all select * from a where id = 5) t;
-- propolis:fires ExplodeArrayContainsJoin
select l.id, b.id, l.ids from lists l join b on array_contains(l.ids, b.k);
-- propolis:fires ExplodeArrayContainsJoin
select l.id, b.id from b, lists l where array_contains(split(l.csv, ','), cast(b.k as string)) and
  l.id <> b.id;

-- An OR above the exploded rows survives HIVE-29084.
-- propolis:fires ExplodeArrayContainsJoin
select l.id, b.id from lists l join b on array_contains(l.ids, b.k) where (b.k = 2 or l.id = 1) and
  (l.id = 2 or l.csv like '1%');
-- propolis:fires ExplodeArrayContainsJoin
select l.id, b.id from b left join lists l on array_contains(l.ids, b.k + 2);
set hive.auto.convert.join=true;
-- propolis:fires ExplodeArrayContainsJoin
select l.id, b.id from lists l left join b on array_contains(l.ids, b.id) and b.id > 1;
-- propolis:fires ExplodeArrayContainsJoin
select b.id from b left semi join lists l on array_contains(l.ids, b.k);
set hive.auto.convert.join=false;
-- propolis:fires ExplodeArrayContainsJoin
select l.id, l.ids, b.id from lists l full join b on array_contains(l.ids, b.k + 3);
-- propolis:fires ExplodeArrayContainsJoin
select l.id from lists l left join (select *, true hit from b) b on array_contains(l.ids, b.k) where
  b.hit is null;
-- propolis:fires ExplodeArrayContainsJoin
select l.id, e.id from lists l join e on array_contains(l.ids, e.k);
