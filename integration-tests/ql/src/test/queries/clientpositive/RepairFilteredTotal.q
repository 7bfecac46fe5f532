--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;

CREATE VIEW totals AS SELECT 'a' source, count(*) n, sum(v) s FROM a
UNION ALL SELECT 'b', count(*), sum(v) FROM b
UNION ALL SELECT 'e', count(*), sum(v) FROM e;

-- Right: b alone, then a and the empty e, then no row in either.
-- propolis:repairs RepairFilteredTotal
SELECT * FROM totals WHERE upper(source) = 'B';
-- propolis:fires RepairFilteredTotal
SELECT * FROM totals WHERE source NOT LIKE 'b%' AND n >= 0;
-- propolis:fires RepairFilteredTotal
SELECT count(*) FROM a HAVING current_date < '2000-01-01';
-- propolis:fires RepairFilteredTotal
SELECT * FROM (SELECT 'x' tag, count(*) n FROM a) t WHERE nullif(tag, 'x') LIKE '%';

-- The total of a ROLLUP. Right: the three keys of b, and its total 4.
-- propolis:fires RepairFilteredTotal
SELECT * FROM (SELECT 'a' source, k, count(*) n FROM a GROUP BY ROLLUP (k)
  UNION ALL SELECT 'b', k, count(*) FROM b GROUP BY ROLLUP (k)) t WHERE source LIKE 'b%';

-- Under an INSERT, and beside rand(). Right: b alone, twice.
CREATE TABLE report (source STRING, n BIGINT, s BIGINT);
-- propolis:fires RepairFilteredTotal
INSERT INTO report SELECT * FROM totals WHERE upper(source) = 'B';
INSERT INTO report SELECT * FROM totals WHERE upper(source) = 'B' AND rand() < 2;
SELECT * FROM report;

-- A condition on the date is not known to hold until Hive folds it. Right: 0.
-- propolis:fires RepairFilteredTotal
SELECT count(*) FROM e HAVING current_date > '2000-01-01';

-- Stock Hive adds a and e, with a count of 0.
set propolis.mode=off;
SELECT * FROM totals WHERE upper(source) = 'B';
