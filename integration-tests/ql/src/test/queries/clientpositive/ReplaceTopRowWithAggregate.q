--! qt:dataset:a,e,typed
-- SORT_QUERY_RESULTS
-- Fuzzer shape: TOP_ROW
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=ReplaceTopRowWithAggregate;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- NULLs first and last, and mixed directions down to the least integer.
-- propolis:fires ReplaceTopRowWithAggregate
SELECT k, id, price, f, r FROM (SELECT *, row_number() OVER (PARTITION BY k ORDER BY n DESC, id) r FROM typed) t WHERE r = 1;
-- propolis:fires ReplaceTopRowWithAggregate
SELECT s, id FROM (SELECT *, row_number() OVER (PARTITION BY s ORDER BY k NULLS FIRST, n DESC NULLS LAST, id) r FROM typed) t
WHERE r <= 1;
-- propolis:fires ReplaceTopRowWithAggregate
SELECT id FROM (SELECT *, row_number() OVER (PARTITION BY k % 2 ORDER BY s DESC NULLS LAST, price, id) r FROM typed) t
WHERE r < 2 AND id > 2;

-- On a tie the columns come from one row.
-- propolis:fires ReplaceTopRowWithAggregate
SELECT k, id + other FROM (SELECT k, id, 10 - id other, row_number() OVER (PARTITION BY k ORDER BY k) r FROM typed) t WHERE r = 1;
-- propolis:fires ReplaceTopRowWithAggregate
SELECT id FROM (SELECT id, row_number() OVER (ORDER BY v DESC NULLS LAST) r FROM a) t WHERE r = 1;
-- propolis:fires ReplaceTopRowWithAggregate
SELECT id FROM (SELECT id, row_number() OVER (ORDER BY v) r FROM e) t WHERE r = 1;

-- Calcite throws while it estimates the fields of this struct below another aggregate. Right: 1, 2, 4.
CREATE TABLE parted (k INT, j INT, id INT, s STRING, PRIMARY KEY (id) DISABLE RELY) PARTITIONED BY (p INT) STORED AS ORC;
INSERT INTO parted VALUES (1, 1, 1, 'a', 1), (2, 2, 2, 'b', 2), (NULL, 1, 3, NULL, 2), (2, 1, 4, 'a', 1);
set propolis.rules.enabled=FilterTopRowsByExtremum,ReplaceTopRowWithAggregate,PushAggregateBelowJoin,repair;
-- propolis:fires ReplaceTopRowWithAggregate
SELECT id FROM parted t WHERE p IN (
  SELECT k FROM (SELECT k, j, row_number() OVER (PARTITION BY k, id ORDER BY j DESC, k DESC, id DESC, s DESC) r FROM parted) u
  WHERE r = 1 AND u.j = t.j ORDER BY k LIMIT 1);
