--! qt:dataset:a,b,events
-- SORT_QUERY_RESULTS
-- Fuzzer shape: DISJUNCTION_ACROSS_JOIN
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=DeriveFilterFromDisjunction;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- propolis:fires DeriveFilterFromDisjunction
SELECT a.id, b.id FROM a FULL JOIN b ON a.k = b.k WHERE coalesce(a.k, b.k) IN (2, 3);
-- propolis:fires DeriveFilterFromDisjunction
SELECT a.id, b.id FROM a JOIN b ON a.k = b.k
  WHERE CASE WHEN a.id = 1 THEN b.v WHEN a.id = 3 THEN b.v + 1 END > 5;
-- Dropping b.id = 2 would pad its partner, which would then pass.
-- propolis:fires DeriveFilterFromDisjunction
SELECT a.id, b.id FROM a LEFT JOIN b ON a.id = b.id
  WHERE (a.k = 1 AND (b.id IS NULL OR b.id + a.v = 11)) OR (a.k = 3 AND b.id IS NULL);
-- ON says nothing about the preserved side.
-- propolis:fires DeriveFilterFromDisjunction
SELECT a.id, b.id FROM a LEFT JOIN b
  ON a.id = b.id AND ((a.k = 1 AND b.v = 10 AND a.v <= b.v) OR (a.k = 2 AND b.v = 30));
-- propolis:fires DeriveFilterFromDisjunction
SELECT k, count(*) FROM a GROUP BY k HAVING (k = 1 AND sum(v) > count(*)) OR (k = 3 AND sum(v) < count(*));

-- The lateral view of constants. The first partition is not read.
set propolis.rules.enabled=DeriveFilterFromDisjunction,RepairLateralViewFilter;
-- propolis:fires DeriveFilterFromDisjunction
SELECT dt, days, count(*) FROM events LATERAL VIEW explode(array(1, 2)) x AS days WHERE dt >= date_add('2026-01-03', 1 - days) GROUP BY dt, days;
-- propolis:fires DeriveFilterFromDisjunction
SELECT id, c FROM a LATERAL VIEW explode(array(1, 3, 3)) x AS c WHERE k = c OR v IS NULL;

-- Hive has filtered the table by padded constants, and a derived filter would have them unpadded. Right: 1 and 2.
set propolis.rules.enabled=DeriveFilterFromDisjunction;
CREATE TABLE coded (k INT, c CHAR(20)) STORED AS ORC;
INSERT INTO coded VALUES (1, 'Degree'), (2, 'College'), (3, NULL), (4, 'x');
SELECT a.id FROM a, coded x
WHERE x.k = a.id AND ((x.c = 'Degree' AND a.v BETWEEN 1 AND 20) OR (x.c = 'College' AND a.v BETWEEN 15 AND 90));
