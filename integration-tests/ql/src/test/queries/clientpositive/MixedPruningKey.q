-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=RemoveUnusedOuterJoin;
set propolis.force=true;

CREATE TABLE shifts (early INT, late INT) PARTITIONED BY (day INT) STORED AS ORC;
CREATE TABLE targets (n INT) STORED AS ORC;
INSERT INTO shifts VALUES (1, 2, 1), (1, 2, 1), (3, NULL, 1), (0, 0, 2), (2, 3, 2), (1, 1, NULL);
INSERT INTO targets VALUES (2), (4), (NULL);
CREATE VIEW wanted AS SELECT t.n FROM targets t LEFT JOIN (SELECT DISTINCT n FROM targets) unused ON t.n = unused.n WHERE t.n < 5;

-- The plan changes, since it loses its outer join. Right: (1, 4) twice, and (2, 2).
SELECT day, n FROM shifts JOIN wanted ON day + (early + late) = n;

-- Hive may prune by the partition column alone.
-- propolis:skips MixedPruningKey
SELECT day, n FROM shifts JOIN wanted ON day + 1 = n;
