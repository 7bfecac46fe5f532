--! qt:dataset:a,e
-- SORT_QUERY_RESULTS
-- Fuzzer shape: PRUNED_SUBTOTALS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;

CREATE TABLE bare (id INT) PARTITIONED BY (p INT);
CREATE TABLE t (id INT) PARTITIONED BY (p INT) STORED AS ORC;
INSERT INTO t VALUES (1, 1), (1, 1), (NULL, 2);

-- Right in each: (NULL, 0).
-- propolis:repairs RepairTotalOfNoPartitions
SELECT id, count(*) FROM t WHERE p = 5 GROUP BY ROLLUP (id);
-- propolis:fires RepairTotalOfNoPartitions
SELECT p, count(*) FROM bare GROUP BY CUBE (p);
-- propolis:fires RepairTotalOfNoPartitions
SELECT id, count(*) FROM t WHERE p > 5 AND rand() < 2 GROUP BY ROLLUP (id);
-- propolis:fires RepairTotalOfNoPartitions
SELECT id, count(*) FROM (SELECT id FROM bare UNION ALL SELECT id FROM t WHERE p = 5) u GROUP BY ROLLUP (id);
set hive.auto.convert.join=true;
-- propolis:fires RepairTotalOfNoPartitions
SELECT a.k, count(*) FROM t JOIN a ON t.id = a.id WHERE p = 5 GROUP BY ROLLUP (a.k);

-- The other rows stay. Right: (1, 2), (2, 1), (3, 1), (NULL, 1), (NULL, 5).
-- propolis:fires RepairTotalOfNoPartitions
SELECT a.k, count(*) FROM a LEFT JOIN bare ON bare.id = a.id GROUP BY ROLLUP (a.k);

-- A partition is read, the table has none by design, no set is the total, or a reducer comes between.
-- propolis:skips RepairTotalOfNoPartitions
SELECT id, count(*) FROM t WHERE p = 1 GROUP BY ROLLUP (id);
-- propolis:skips RepairTotalOfNoPartitions
SELECT k, count(*) FROM e GROUP BY ROLLUP (k);
-- propolis:skips RepairTotalOfNoPartitions
SELECT id, p, count(*) FROM bare GROUP BY id, p GROUPING SETS ((id), (p));
-- propolis:skips RepairTotalOfNoPartitions
SELECT n, count(*) FROM (SELECT count(*) AS n FROM bare GROUP BY id) g GROUP BY ROLLUP (n);
