-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;

CREATE TABLE coded (k INT, c CHAR(4)) STORED AS ORC;
INSERT INTO coded VALUES (1, 'a'), (1, 'a'), (2, 'b'), (3, NULL), (4, 'full');
CREATE TABLE uncoded (k INT, c CHAR(4)) STORED AS ORC;

-- Right: 1 four times, then 1 twice in each of the next two.
-- propolis:repairs RepairCharConstant
SELECT x.k FROM coded x JOIN coded y ON x.c = y.c WHERE x.c = 'a' AND y.c IN ('a', 'b');
-- propolis:fires RepairCharConstant
SELECT k FROM (SELECT * FROM coded WHERE c IN ('a', 'b')) t WHERE c = 'a' AND c = 'a' OR c = 'b' AND c = 'c';
-- propolis:fires RepairCharConstant
SELECT k FROM coded x WHERE c = 'a' AND c IN (SELECT c FROM coded WHERE c = 'a' OR c = 'b') AND rand() < 2;

-- Under an INSERT, and over an empty table. Right: 1 four times.
CREATE TABLE matched (k INT);
-- propolis:fires RepairCharConstant
INSERT INTO matched SELECT x.k FROM coded x JOIN coded y ON x.c = y.c WHERE x.c = 'a' AND y.c IN ('a', 'b');
-- propolis:fires RepairCharConstant
INSERT INTO matched SELECT x.k FROM coded x JOIN uncoded y ON x.c = y.c WHERE x.c = 'a' AND y.c IN ('a', 'b');
SELECT * FROM matched;

-- The values do differ. Right: no row.
-- propolis:skips RepairCharConstant
SELECT k FROM coded WHERE c = 'a' AND c = 'b';

-- Stock Hive finds no row.
set propolis.mode=off;
-- propolis:except 4.0.1 it lacks the fault
SELECT x.k FROM coded x JOIN coded y ON x.c = y.c WHERE x.c = 'a' AND y.c IN ('a', 'b');
