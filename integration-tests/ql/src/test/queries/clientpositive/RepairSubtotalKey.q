--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
-- Fuzzer shape: FILTERED_SUBTOTALS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

-- Right: (1, 2), (NULL, 2).
-- propolis:repairs RepairSubtotalKey
SELECT k, count(*) FROM a WHERE k = 1 GROUP BY ROLLUP (k);

-- propolis:fires RepairSubtotalKey
SELECT k, v, count(*) FROM a WHERE k = 1 GROUP BY CUBE (k, v) ORDER BY k, v LIMIT 9;

-- The total of no rows. Right: (NULL, 0).
-- propolis:fires RepairSubtotalKey
SELECT k, count(*) FROM e WHERE k = 1 GROUP BY ROLLUP (k);

-- A literal as the key. Right: (7, 5), (NULL, 5).
-- propolis:fires RepairSubtotalKey
SELECT c, count(*) FROM (SELECT 7 AS c FROM a) x GROUP BY ROLLUP (c);

-- A constant that Hive infers. Right: (1, 4), (NULL, 4).
-- propolis:fires RepairSubtotalKey
SELECT a.k, count(*) FROM a JOIN b ON a.k = b.k WHERE b.k = 1 GROUP BY ROLLUP (a.k);

-- Under HAVING. Right: 2, once.
-- propolis:fires RepairSubtotalKey
SELECT count(*) FROM a WHERE k = 1 GROUP BY ROLLUP (k) HAVING k = 1;

-- Under a join. Right: 1, 2.
-- propolis:fires RepairSubtotalKey
SELECT b.id FROM (SELECT k FROM a WHERE k = 1 GROUP BY ROLLUP (k)) g JOIN b ON g.k = b.k;

-- Under another aggregate. Right: (1, 1, 1), (NULL, 1, 1), (1, 2, 1), (NULL, 2, 1).
-- propolis:fires RepairSubtotalKey
SELECT k, id, count(*) FROM (SELECT k, id FROM a WHERE k = 1 GROUP BY id, k GROUPING SETS ((id, k), (id))) g GROUP BY k, id;

-- Under a union. Right: 1 three times, and NULL.
-- propolis:fires RepairSubtotalKey
SELECT k FROM a WHERE k = 1 GROUP BY ROLLUP (k) UNION ALL SELECT k FROM b WHERE k = 1;

-- Other facts of a key. Right: (1, 2) alone.
-- propolis:fires RepairSubtotalKey
SELECT k, count(*) FROM a WHERE k IS NOT NULL AND id < 3 GROUP BY ROLLUP (k) HAVING k IS NOT NULL;
-- Right in the total: NULL, NULL, true.
-- propolis:fires RepairSubtotalKey
SELECT k, k > 1, k IS NULL, count(*) FROM a WHERE k > 1 GROUP BY ROLLUP (k);
-- A join key is known not to be NULL. Right: (1, 4), (2, 1).
-- propolis:fires RepairSubtotalKey
SELECT a.k, count(*) FROM a JOIN b ON a.k = b.k GROUP BY ROLLUP (a.k) HAVING a.k IS NOT NULL;

-- All keys are constant and one is not selected. Right: (1, 1) twice, (NULL, 1).
-- propolis:fires RepairSubtotalKey
SELECT k, count(*) FROM a WHERE k = 1 AND v = 10 GROUP BY ROLLUP (k, v);

-- Keys of a NOT NULL type. Right: (a, 5), (b, 4), (all, 9).
-- propolis:fires RepairSubtotalKey
SELECT coalesce(c, 'all'), count(*) FROM (SELECT 'a' AS c FROM a UNION ALL SELECT 'b' FROM b) u GROUP BY ROLLUP (c);
CREATE TABLE keyed (id INT, k INT, PRIMARY KEY (id) DISABLE RELY);
INSERT INTO keyed VALUES (1, NULL), (2, 7);
-- Right: (1, 1), (2, 1).
-- propolis:fires RepairSubtotalKey
SELECT id, count(*) FROM keyed GROUP BY ROLLUP (id) HAVING id IS NOT NULL;
-- Right: (NULL, 1), (7, 1), (NULL, 2).
-- propolis:fires RepairSubtotalKey
SELECT k, count(*) FROM keyed GROUP BY CUBE (id, k) HAVING id IS NULL;
-- Right: (2, 3, 4).
-- propolis:fires RepairSubtotalKey
SELECT count(id), count(*), sum(n) FROM (SELECT id, count(*) AS n FROM keyed GROUP BY ROLLUP (id)) g;
-- NOT IN meets the total's NULL. Right: no row.
-- propolis:fires RepairSubtotalKey
SELECT id FROM a WHERE id NOT IN (SELECT id FROM keyed GROUP BY ROLLUP (id) HAVING count(*) > 0);
-- The NOT NULL key is in every set, or the sets are Hive's own.
-- propolis:skips RepairSubtotalKey
SELECT id, k, count(*) FROM keyed GROUP BY id, k GROUPING SETS ((id, k), (id));
-- propolis:skips RepairSubtotalKey
SELECT count(DISTINCT id), count(DISTINCT k) FROM keyed;
DROP TABLE keyed;

-- The grouping sets by which Hive counts distinct values. Right: (1, 2), and (1, 0).
-- propolis:skips RepairSubtotalKey
SELECT count(DISTINCT k), count(DISTINCT v) FROM a WHERE k = 1 AND v > 0;
SELECT count(DISTINCT 0), count(DISTINCT NULL) FROM a;
-- Hive folds an expression that does not read the key.
-- propolis:skips RepairSubtotalKey
SELECT k, count(*) + CAST(1 + 1 AS BIGINT) FROM a WHERE k > 1 GROUP BY ROLLUP (k);

-- The constant key is in every set.
-- propolis:skips RepairSubtotalKey
SELECT k, v, count(*) FROM a WHERE k = 1 GROUP BY k, v GROUPING SETS ((k, v), (k));

-- No key is constant.
-- propolis:skips RepairSubtotalKey
SELECT k, 1 + 1, count(*) FROM a WHERE id = 1 GROUP BY ROLLUP (k);

-- Beside a random filter that keeps every row. Right: (1, 2), (NULL, 2).
-- propolis:fires RepairSubtotalKey
SELECT k, count(*) FROM a WHERE k = 1 AND rand() < 2 GROUP BY ROLLUP (k);

-- A comparison of a value with itself stays unfolded, and Hive's point-lookup rule overflows on it. Right: (1, 2, 1), (1, 2, 2).
-- propolis:fires RepairSubtotalKey
SELECT g.k, g.n, b.id FROM (SELECT k, count(*) n FROM a WHERE k = 1 GROUP BY ROLLUP (k)) g JOIN b ON g.n >= b.id
WHERE (g.n <= g.n AND g.k <= b.k AND b.id < 3) OR (g.k = 7 AND b.v = g.n);
