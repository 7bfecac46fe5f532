--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;

CREATE VIEW all_a AS SELECT * FROM a;

-- Right: 2 for the ids 1 and 2, 1 for 3, and NULL for the others.
-- propolis:repairs RepairSubqueryBesideStar
SELECT *, (SELECT count(*) FROM b WHERE b.k = t.k GROUP BY 'all') FROM all_a t;

-- Under a limit. Right: (3, 2, NULL, 1).
-- propolis:fires RepairSubqueryBesideStar
SELECT *, (SELECT count(*) FROM b WHERE b.k = t.k GROUP BY 'all') FROM (SELECT * FROM a WHERE id = 3) t LIMIT 1;

-- In a union, under an INSERT. Right: (1, 2) twice, (2, 1), (3, NULL), (NULL, NULL) and (9, 9).
CREATE TABLE counted (k INT, n BIGINT);
-- propolis:fires RepairSubqueryBesideStar
INSERT INTO counted SELECT k, (SELECT count(*) FROM b WHERE b.k = t.k GROUP BY 'all') FROM (SELECT k FROM a) t UNION ALL SELECT 9, 9L;
SELECT * FROM counted;
