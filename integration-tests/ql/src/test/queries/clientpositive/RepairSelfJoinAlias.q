-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;
-- Hive 4.0 would hide its failure by planning again without CBO.
set hive.cbo.fallback.strategy=NEVER;

CREATE TABLE t (id INT);
INSERT INTO t VALUES (1), (NULL);
CREATE TABLE nothing (id INT);
CREATE VIEW w AS SELECT id, BLOCK__OFFSET__INSIDE__FILE o, INPUT__FILE__NAME f, ROW__ID r, ROW__IS__DELETED d FROM t;

-- propolis:repairs RepairSelfJoinAlias
WITH v AS (SELECT id, BLOCK__OFFSET__INSIDE__FILE, INPUT__FILE__NAME, ROW__ID, ROW__IS__DELETED FROM nothing)
SELECT * FROM v x CROSS JOIN v y CROSS JOIN v z;
-- Four scans, under a CTAS. Right: 16 rows, 8 of them with an id.
-- propolis:fires RepairSelfJoinAlias
CREATE TABLE wide AS SELECT x.id, array(struct(x.*), struct(y.*), struct(z.*), struct(u.*)) AS sides
FROM w x CROSS JOIN w y CROSS JOIN w z CROSS JOIN w u;
SELECT count(*), count(id) FROM wide;
