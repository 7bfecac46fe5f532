--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
-- Fuzzer shape: AGGREGATE_BY_JOINED_KEY
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;

CREATE TABLE c (id INT, v INT, PRIMARY KEY (id) DISABLE RELY) STORED AS ORC;
INSERT INTO c VALUES (1, 100), (2, NULL), (7, 700);

-- Right: (1, 200), (2, NULL).
-- propolis:repairs RepairAggregateOfUniqueSide
SELECT c.id, sum(c.v) FROM c JOIN b ON c.id = b.k GROUP BY c.id;
-- The unique side on the right, beside aggregates of the other. Right: (1, 2, 10, 2), (2, 0, 30, 1).
-- propolis:fires RepairAggregateOfUniqueSide
SELECT c.id, count(c.v), sum(b.v), count(*) FROM b JOIN c ON c.id = b.k GROUP BY c.id;
-- The key itself. Right: (1, 2), (2, 2).
-- propolis:fires RepairAggregateOfUniqueSide
SELECT c.id, sum(c.id) FROM c JOIN b ON c.id = b.k GROUP BY c.id;
-- Beside a random filter that keeps every row. Right: (1, 200), (2, NULL).
-- propolis:fires RepairAggregateOfUniqueSide
SELECT c.id, sum(c.v) FROM c JOIN (SELECT k FROM b WHERE rand() < 2) b ON c.id = b.k GROUP BY c.id;
-- propolis:fires RepairAggregateOfUniqueSide
SELECT c.id, sum(c.v) FROM c JOIN e ON c.id = e.k GROUP BY c.id;

-- Hive's rule throws. Right: (1, 100), (2, NULL).
-- propolis:fires RepairAggregateOfUniqueSide
SELECT c.id, max(c.v) FROM c JOIN b ON c.id = b.k GROUP BY c.id;

-- Hive still pushes what reads only the other side. Right: (1, 10, 2), (2, 30, 1).
-- propolis:skips RepairAggregateOfUniqueSide
SELECT c.id, sum(b.v), count(*) FROM c JOIN b ON c.id = b.k GROUP BY c.id;
-- No side is known to be unique.
-- propolis:skips RepairAggregateOfUniqueSide
SELECT a.id, sum(a.v) FROM a JOIN b ON a.id = b.k GROUP BY a.id;
