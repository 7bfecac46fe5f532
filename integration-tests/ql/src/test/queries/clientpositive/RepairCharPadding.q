-- SORT_QUERY_RESULTS
-- Fuzzer shape: PADDED_CONSTANT
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;

CREATE TABLE padded (id INT, c CHAR(6), s STRING) STORED AS ORC;
INSERT INTO padded VALUES (1, 'AB', 'ab'), (2, 'ab', 'ab '), (3, 'abcdef', 'x'), (4, NULL, NULL), (5, 'x', 'x'), (6, '', '');
CREATE TABLE unpadded (id INT, c CHAR(6), s STRING) STORED AS ORC;

-- Right: 1, 2.
-- propolis:repairs RepairCharPadding
SELECT id FROM padded WHERE lower(c) = CAST('ab' AS CHAR(6));
-- propolis:fires RepairCharPadding
SELECT id FROM unpadded WHERE lower(c) = CAST('ab' AS CHAR(6));

-- Every kind of comparison, in a select list.
-- propolis:fires RepairCharPadding
SELECT id, lower(c) <> CAST('ab' AS CHAR(6)), lower(c) >= CAST('ab' AS CHAR(6)), lower(c) <=> CAST('' AS CHAR(6)),
  lower(c) IN (CAST('ab' AS CHAR(6)), CAST('x' AS CHAR(6))),
  lower(c) BETWEEN CAST('ab' AS CHAR(6)) AND CAST('x' AS CHAR(6)),
  CAST(s AS CHAR(6)) = CAST('ab' AS CHAR(6))
FROM padded;

-- The function returns a padded constant itself. Right: 1, 3.
SELECT id FROM padded WHERE CASE WHEN id = 3 THEN CAST('AB' AS CHAR(6)) ELSE c END = CAST('AB' AS CHAR(6));

-- Hive infers the comparison. Right: (1, 2), (2, 2).
SELECT l.id, r.id FROM padded l JOIN padded r ON lower(l.c) = r.c WHERE r.c = 'ab';

-- The simple CASE is wrong in 4.0.1 alone.
SELECT id, CASE lower(c) WHEN 'ab' THEN 1 WHEN 'x' THEN 2 ELSE 0 END FROM padded;

-- Nothing is copied or moved, so rand() is no obstacle.
-- propolis:fires RepairCharPadding
SELECT id FROM padded WHERE lower(c) = CAST('ab' AS CHAR(6)) OR rand() > 1;

-- The filter makes the column a constant. Right: (2, abab , ab-ab , 1).
-- propolis:repairs RepairCharPadding
SELECT id, concat(c, s), concat_ws('-', c, s), instr(concat(c, 'x', s), 'bx') - 1 FROM padded WHERE c = 'ab';
-- A CASE passes the constant on. Right: x|, then the column and a bar.
-- propolis:repairs RepairCharPadding
SELECT id, concat(CASE WHEN id = 1 THEN CAST('x' AS CHAR(6)) ELSE c END, '|') FROM padded;
-- A selected CHAR keeps its padding.
-- propolis:skips RepairCharPadding
SELECT CASE WHEN id = 1 THEN CAST('x' AS CHAR(6)) ELSE CAST('y' AS CHAR(6)) END, c, id FROM padded WHERE c = 'AB';

-- A column, a string, and a constant that fills its type.
-- propolis:skips RepairCharPadding
SELECT id FROM padded WHERE c = CAST('ab' AS CHAR(6));
-- propolis:skips RepairCharPadding
SELECT id FROM padded WHERE lower(s) = 'ab ';
-- propolis:skips RepairCharPadding
SELECT id FROM padded WHERE lower(c) = CAST('abcdef' AS CHAR(6));
