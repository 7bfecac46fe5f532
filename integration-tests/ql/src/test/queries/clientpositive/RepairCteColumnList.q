--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;
set hive.optimize.cte.materialize.threshold=3;

-- Hive materializes a total that is read three times. Right: 5, 120, 5.
-- propolis:repairs RepairCteColumnList
WITH tot(n, s) AS (SELECT count(*), sum(v) FROM a) SELECT x.n, y.s, z.n FROM tot x, tot y, tot z;
-- Right: 10, 50, 10.
-- propolis:repairs RepairCteColumnList
WITH ends(lo, hi) AS (SELECT min(v) hi, max(v) lo FROM a) SELECT x.lo, y.hi, z.lo FROM ends x, ends y, ends z;
-- propolis:skips RepairCteColumnList
WITH tot(n) AS (SELECT count(*) n, sum(v) s FROM e) SELECT x.n, y.s, z.n FROM tot x, tot y, tot z;
-- propolis:skips RepairCteColumnList
WITH tot(n, s) AS (SELECT count(*), sum(v) FROM a) SELECT n, s FROM tot;

set hive.optimize.cte.materialize.threshold=1;
set hive.optimize.cte.materialize.full.aggregate.only=false;
set hive.cli.print.header=true;

-- A star, and a list that is shorter than the row.
-- propolis:repairs RepairCteColumnList
WITH t(`No`) AS (SELECT * FROM b) SELECT * FROM t WHERE `no` < 3;
-- Two columns of one name.
-- propolis:repairs RepairCteColumnList
WITH t(l, r) AS (SELECT a.v, b.v FROM a JOIN b ON a.id = b.id) SELECT l, r FROM t;
-- One CTE reads another, which is a union, and a third has no list.
-- propolis:repairs RepairCteColumnList
WITH u(x) AS (SELECT k FROM a UNION SELECT v FROM b), t(y, n) AS (SELECT x % 2, count(*) FROM u GROUP BY x % 2), plain AS (SELECT n m FROM t)
SELECT y, n, m FROM t JOIN plain ON n = m;

set hive.cbo.enable=false;
-- propolis:except 4.2.1 Hive cannot materialize any CTE without CBO
-- propolis:repairs RepairCteColumnList
WITH t(k, id) AS (SELECT id, k FROM b) SELECT id, k FROM t WHERE k > 2;
set hive.optimize.cte.materialize.threshold=-1;
-- Right: (2, 3) and (NULL, 4).
-- propolis:repairs RepairCteColumnList
WITH t(k, id) AS (SELECT id, k FROM b) SELECT id, k FROM t WHERE k > 2;
-- propolis:repairs RepairCteColumnList
WITH t(x, y) AS (SELECT k, v + 1 FROM a WHERE id = 1 UNION ALL SELECT v, id FROM b WHERE id = 3) SELECT y, x FROM t;

-- CBO passes over these by itself.
set hive.cbo.enable=true;
-- propolis:repairs RepairCteColumnList
WITH t(n) AS (SELECT count(*) FROM a TABLESAMPLE (100 ROWS) s) SELECT n FROM t;
CREATE TABLE one (x INT) STORED AS ORC;
CREATE TABLE two (x INT) STORED AS ORC;
WITH t(k, id) AS (SELECT id, k FROM b WHERE id = 3) FROM t INSERT INTO one SELECT k INSERT INTO two SELECT id;
-- Right: 3, 2.
SELECT * FROM one, two;
