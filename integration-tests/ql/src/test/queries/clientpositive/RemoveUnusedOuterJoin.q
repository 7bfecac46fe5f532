--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=RemoveUnusedOuterJoin;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

create table keyed (k int, v int, primary key (k) disable novalidate rely) stored as orc;
create table doubted (k int, v int, primary key (k) disable novalidate norely) stored as orc;
create view latest as select k, v, tags from (select k, v, array(id) tags, row_number() over
  (partition by k order by id desc) rn from b) t where rn = 1;
set propolis.force=false;
-- propolis:fires RemoveUnusedOuterJoin
explain cbo select a.id from a left join latest l on a.k = l.k;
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
explain cbo select id from wide;
-- propolis:fires RemoveUnusedOuterJoin
select id, lv from wide;

-- Duplicates that are discarded need no unique key.
-- propolis:fires RemoveUnusedOuterJoin
select a.k, max(a.v), count(distinct a.id) from a left join b on a.k = b.k group by a.k;
-- propolis:fires RemoveUnusedOuterJoin
select e.id from e left join latest l on e.k = l.k;
-- propolis:skips RemoveUnusedOuterJoin
explain cbo select a.id from a left join latest l on a.k = l.k where l.v is null;
-- propolis:skips RemoveUnusedOuterJoin
explain cbo select a.id from a full join latest l on a.k = l.k;
-- propolis:declines RemoveUnusedOuterJoin not proven unique
explain cbo select a.id from a left join b on a.k = b.k;

-- Statistics say that b.id is unique, but that is no proof.
-- propolis:declines RemoveUnusedOuterJoin not proven unique
explain cbo select a.id from a left join b on a.id = b.id;
-- propolis:declines RemoveUnusedOuterJoin not proven unique
explain cbo select a.id from a left join doubted d on a.k = d.k;
-- propolis:declines RemoveUnusedOuterJoin not proven unique
explain cbo select a.id from a left join (select k, rank() over (partition by k order by v) rn from
  b) l on a.k = l.k and l.rn = 1;
-- propolis:declines RemoveUnusedOuterJoin not proven unique
explain cbo select a.id from a left join (select k, id from b group by k, id) g on a.k = g.k;
-- propolis:declines RemoveUnusedOuterJoin not proven unique
explain cbo select a.id from a left join (select k, count(*) n from b group by rollup (k)) g on a.k
  <=> g.k and g.n > a.id;

-- The strings 1 and 01 differ, and both equal the number 1.
-- propolis:declines RemoveUnusedOuterJoin not proven unique
explain cbo select a.id from a left join (select distinct concat(id, '') s from b) g on a.k = g.s;
-- propolis:declines RemoveUnusedOuterJoin not deterministic
explain cbo select distinct a.id from a left join b on a.k = b.k and a.v + b.v > rand();
-- propolis:declines RemoveUnusedOuterJoin has a check
explain cbo select a.id from a left join (select k from b where assert_true(v > 0) is null group by
  k) g on a.k = g.k;

-- The decline gives the constraint that allows it, with the partition column of a snapshot.
CREATE TABLE snapshots (k INT, v INT) PARTITIONED BY (dt STRING) STORED AS ORC;
-- propolis:declines RemoveUnusedOuterJoin ADD CONSTRAINT `snapshots_k_dt` UNIQUE (`k`, `dt`) DISABLE RELY
EXPLAIN CBO SELECT a.id FROM a LEFT JOIN snapshots s ON a.k = s.k AND s.dt = '2026-01-07';
ALTER TABLE snapshots ADD CONSTRAINT `snapshots_k_dt` UNIQUE (`k`, `dt`) DISABLE RELY;
-- propolis:fires RemoveUnusedOuterJoin
EXPLAIN CBO SELECT a.id FROM a LEFT JOIN snapshots s ON a.k = s.k AND s.dt = '2026-01-07';
