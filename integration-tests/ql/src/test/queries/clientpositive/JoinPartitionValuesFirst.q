--! qt:dataset:a,events
-- SORT_QUERY_RESULTS
-- Fuzzer shape: ROLLING_WINDOW
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=JoinPartitionValuesFirst;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

CREATE TABLE days (d STRING) STORED AS ORC;
INSERT INTO days VALUES ('2026-01-02'), ('2026-01-02'), ('2026-01-05'), ('2027-01-01'), ('soon'), (NULL);
CREATE TABLE parted (id INT) PARTITIONED BY (p INT) STORED AS ORC;
INSERT INTO parted PARTITION (p) VALUES (1, 1), (2, 1), (3, 3), (4, NULL);

-- propolis:fires JoinPartitionValuesFirst
SELECT d, u, dt FROM days JOIN events ON datediff(d, dt) BETWEEN 0 AND 2;
-- propolis:fires JoinPartitionValuesFirst
SELECT d, count(DISTINCT u) FROM days LEFT JOIN events ON dt BETWEEN date_sub(d, 2) AND d GROUP BY d;
set hive.auto.convert.join=true;
-- The partition of NULLs can match.
-- propolis:fires JoinPartitionValuesFirst
SELECT * FROM parted t LEFT JOIN a ON coalesce(t.p, 2) < a.k;
-- propolis:fires JoinPartitionValuesFirst
SELECT * FROM parted t WHERE NOT EXISTS (SELECT 1 FROM a WHERE t.p < a.k);
