--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=ConvertSetOpToSemiJoin,PushSemiJoinBelowAggregate,PushAggregateBelowJoin;
set propolis.force=true;

CREATE TABLE keyed (id INT, p INT, PRIMARY KEY (id) DISABLE RELY);
INSERT INTO keyed VALUES (1, 1), (2, 1), (3, NULL);
CREATE TABLE flags (f BOOLEAN, k INT) PARTITIONED BY (q INT);

-- Hive's rule would take the computed column for the key. Right: no row.
-- propolis:fires JoinBack
SELECT c, p FROM (SELECT DISTINCT p, p IS NOT NULL AND p >= id AS c FROM keyed) t INTERSECT SELECT f, k FROM flags;

-- The changed plan reads a table twice. Right: 1, 2, 3.
-- propolis:fires JoinBack
SELECT id FROM keyed INTERSECT SELECT id FROM keyed WHERE p = 1 OR p IS NULL;

-- The changed plan reads no table twice, and computes nothing from a key.
-- propolis:skips JoinBack
SELECT * FROM (SELECT k, sum(v) FROM a GROUP BY k) g WHERE k IN (SELECT k FROM b);

-- Hive's rule cannot price a join of this plan. Right: (1, 1) and (3, 3).
set propolis.rules.enabled=repair,join;
set hive.optimize.point.lookup=false;
set hive.exec.check.crossproducts=false;
CREATE TABLE parted (id INT, v INT, items ARRAY<INT>, PRIMARY KEY (id) DISABLE RELY) PARTITIONED BY (p STRING);
INSERT INTO parted SELECT id, id, array(1), 'x' FROM keyed WHERE id <> 2;
set hive.stats.autogather=false;
CREATE TABLE unanalyzed (id INT, k INT, v INT, PRIMARY KEY (id) DISABLE RELY);
INSERT INTO unanalyzed VALUES (1, 1, 1), (2, NULL, 2);
-- propolis:fires RemoveUnusedOuterJoin, JoinBack
SELECT x.v, x.id + 0 FROM (
  SELECT id, v, day(CAST(concat('2020-01-', size(items) + 10) AS DATE FORMAT 'YYYY-MM-DD')) - 10 AS n FROM parted WHERE v NOT BETWEEN 4 AND v) x
JOIN (SELECT v, array(u.k, u.k) list FROM unanalyzed u LEFT JOIN (SELECT DISTINCT v w FROM parted) d ON u.k = d.w) y ON array_contains(y.list, x.n) WHERE y.v = 1;

DROP TABLE keyed;
DROP TABLE flags;
