-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.vectorized.execution.enabled=true;
set hive.fetch.task.conversion=none;
set hive.stats.column.autogather=false;

CREATE TABLE posts (id INT, s STRING, c CHAR(6)) STORED AS ORC;
INSERT INTO posts
SELECT 2, concat('a', decode(unhex('F09F9880'), 'UTF-8'), 'bc'), concat('a', decode(unhex('F09F9880'), 'UTF-8'), 'bc') UNION ALL
SELECT 3, 'aébc', 'aébc' UNION ALL SELECT 4, NULL, NULL;
CREATE TABLE unfilled LIKE posts;

-- Behind the adaptor. Right: 61F09F9880 in the first three columns for 2, and b twice.
-- propolis:repairs RepairSplitCharacter
SELECT id, hex(substr(s, 1, id)), hex(substr(c, 1, id)), hex(rpad(s, id, '-')), substr(s, instr(s, 'b'), 1), substr(s, locate('b', s, 3), 1) FROM posts;

-- Right: the emoji twice, and a for each.
-- propolis:repairs RepairSplitCharacter
SELECT id, hex(lpad('a', id + 1, decode(unhex('F09F9880'), 'UTF-8'))) FROM posts WHERE id = 2;

-- Constants are folded. Right: bc.
-- propolis:repairs RepairSplitCharacter
SELECT substr(concat('a', decode(unhex('F09F9880'), 'UTF-8'), 'bc'), 3);

-- The vectorized substr is right.
-- propolis:skips RepairSplitCharacter
SELECT id, hex(substr(s, 1, 2)) FROM posts;

-- A shortcut leaves such rows.
set propolis.rules.enabled=repair,RunFunctionsOnBatches;
set propolis.force=true;
-- propolis:fires RepairSplitCharacter, RunFunctionsOnBatches
SELECT id, hex(substr(s, 1, id)), hex(rpad(s, id, '-')), instr(s, 'b') FROM posts;

set hive.vectorized.execution.enabled=false;

-- Two functions of the same operands stay apart.
-- propolis:repairs RepairSplitCharacter
SELECT id, hex(substr(s, 1, 2)), hex(lpad(s, 5, '-')), hex(rpad(s, 5, '-')), levenshtein(s, 'abc') FROM posts;

-- propolis:repairs RepairSplitCharacter
SELECT id FROM posts WHERE s LIKE concat('%', decode(unhex('F09F9880'), 'UTF-8'), '%c');

CREATE TABLE kept (s STRING) STORED AS ORC;
-- propolis:fires RepairSplitCharacter
INSERT INTO kept SELECT DISTINCT substr(s, 3) FROM posts;
SELECT * FROM kept;

-- propolis:fires RepairSplitCharacter
SELECT substr(s, 3) FROM unfilled;

set hive.fetch.task.conversion=more;
-- propolis:repairs RepairSplitCharacter
SELECT id, substr(s, 3) FROM posts;

-- propolis:skips RepairSplitCharacter
SELECT id, lpad(id, 3, '0'), s LIKE 'a_bc' FROM posts;
