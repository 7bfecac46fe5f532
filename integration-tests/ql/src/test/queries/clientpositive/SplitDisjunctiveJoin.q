--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
-- Fuzzer shape: DISJUNCTIVE_JOIN
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=SplitDisjunctiveJoin;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- Pairs that meet both branches, and pairs for which the first is NULL.
-- propolis:fires SplitDisjunctiveJoin
select a.id, b.id from a join b on a.k = b.k or a.v = b.v;
-- propolis:fires SplitDisjunctiveJoin
select a.id, b.id from a, b where a.id <= b.id + 1 and (b.k = a.k + 1 and a.v < 20 or a.v <=> b.v or
  b.k is null);
-- propolis:fires SplitDisjunctiveJoin
select a.id, b.id from a join b on a.id in (b.k, b.id);
-- propolis:fires SplitDisjunctiveJoin
select a.id, b.id from a left join b on (a.k = b.k or a.v = b.v) and a.id > 1;
-- propolis:fires SplitDisjunctiveJoin
select a.id, b.id from a right join b on a.k = b.k + 1 or a.v is null;
set hive.auto.convert.join=true;
-- propolis:fires SplitDisjunctiveJoin
select a.id, b.id from a full join b on a.k = b.k + 1 and a.id < b.id + 3 or a.v = b.v + 10;
-- propolis:fires SplitDisjunctiveJoin
select a.id from a left semi join b on a.k = b.k or a.v = b.v;
set hive.auto.convert.join=false;
-- propolis:fires SplitDisjunctiveJoin
select a.id from a left join (select *, true hit from b) b on a.k = b.k + 1 or a.v = b.v where b.hit
  is null;
-- propolis:fires SplitDisjunctiveJoin
select a.id, e.id from a left join e on a.k = e.k or a.v = e.v;

-- The partition of NULLs is kept. Right: 2 with all of b, (1, 1), and 1, 3, 3 with 4.
CREATE TABLE parted (id INT, k INT) PARTITIONED BY (p INT) STORED AS ORC;
INSERT INTO parted VALUES (1, 1, NULL), (2, 2, 3), (3, 3, 4), (3, 3, 4);
-- propolis:fires SplitDisjunctiveJoin
SELECT x.id, b.id FROM parted x JOIN b ON x.p = 3 OR b.id = 4 OR x.k + 9 = b.v;
DROP TABLE parted;

-- Dynamic partition pruning in several copies of an input, of which Hive loses track as it merges them.
set propolis.rules.disabled=;
set hive.stats.fetch.column.stats=true;
set hive.stats.column.autogather=false;
CREATE TABLE by_p (id INT, v INT) PARTITIONED BY (p INT);
INSERT INTO by_p VALUES (1, 1, 1), (2, NULL, 2), (3, 2, NULL);
-- propolis:fires SplitDisjunctiveJoin
WITH w AS (
  SELECT id, v, count(v) OVER (PARTITION BY id ORDER BY id) AS n, dense_rank() OVER (PARTITION BY id, v ORDER BY v DESC) AS r FROM by_p),
x AS (SELECT * FROM w WHERE EXISTS (SELECT 1 FROM by_p z WHERE w.v = z.p))
SELECT x.r, a.id FROM x FULL JOIN a ON x.r = a.k OR x.r <=> a.k OR x.id = a.v;
DROP TABLE by_p;
