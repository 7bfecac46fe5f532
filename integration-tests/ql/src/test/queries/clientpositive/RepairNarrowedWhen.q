--! qt:dataset:a,e
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;

-- Only Hive 4.0 has the fault. Every version must give these rows.
CREATE TABLE narrow (c CHAR(6), s VARCHAR(3), t TINYINT, n DECIMAL(3,1), d DATE) STORED AS ORC;
INSERT INTO narrow VALUES ('abcdef', 'abc', 44, 1.2, '2020-01-01'), (NULL, NULL, NULL, NULL, NULL);

-- Right: 0 in every column.
SELECT CASE lower(c) WHEN 'abcdefg' THEN 1 ELSE 0 END,
  CASE c WHEN 'abcdefg' THEN 1 ELSE 0 END,
  CASE s WHEN 'abcd' THEN 1 WHEN 'abc ' THEN 2 ELSE 0 END,
  CASE t WHEN 300 THEN 1 WHEN 44.5 THEN 2 WHEN 44.25D THEN 3 ELSE 0 END,
  CASE n WHEN 1.21 THEN 1 WHEN 101.2 THEN 2 ELSE 0 END,
  CASE d WHEN TIMESTAMP '2020-01-01 10:00:00' THEN 1 ELSE 0 END
FROM narrow;

-- Right: no row.
-- propolis:repairs RepairNarrowedWhen
SELECT id FROM a WHERE CASE k WHEN 1.5 THEN true ELSE false END;

-- A later WHEN still matches. Right: (1, 2) twice, and else NULL.
CREATE TABLE kept AS SELECT k, CASE k WHEN 1.5 THEN 1 WHEN 1 THEN 2 END w FROM a;
SELECT * FROM kept;
SELECT CASE k WHEN 1.5 THEN 1 END FROM e;

-- The constants fit. Right: 1 in every column, and 0 for the NULLs.
-- propolis:skips RepairNarrowedWhen
SELECT CASE c WHEN 'abcdef  ' THEN 1 ELSE 0 END,
  CASE s WHEN 'abc' THEN 1 ELSE 0 END,
  CASE t WHEN 44.0 THEN 1 ELSE 0 END,
  CASE n WHEN 1.20 THEN 1 ELSE 0 END,
  CASE d WHEN TIMESTAMP '2020-01-01 00:00:00' THEN 1 ELSE 0 END
FROM narrow;
