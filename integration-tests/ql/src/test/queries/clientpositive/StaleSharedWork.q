--! qt:dataset:a
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.force=true;
set hive.exec.check.crossproducts=false;
set hive.stats.fetch.column.stats=true;
set hive.auto.convert.join=false;
set hive.stats.column.autogather=false;

CREATE TABLE by_p (id INT, v INT) PARTITIONED BY (p INT);
INSERT INTO by_p VALUES (1, 1, 1), (2, NULL, 2), (3, 2, NULL);

-- Several copies of an input prune partitions, and Hive loses track of them as it merges them.
-- propolis:fires StaleSharedWork
WITH w AS (
  SELECT id, v, count(v) OVER (PARTITION BY id ORDER BY id) AS n, dense_rank() OVER (PARTITION BY id, v ORDER BY v DESC) AS r FROM by_p),
x AS (SELECT * FROM w WHERE EXISTS (SELECT 1 FROM by_p z WHERE w.v = z.p))
SELECT x.r, a.id FROM x FULL JOIN a ON x.r = a.k OR x.r <=> a.k OR x.id = a.v;

DROP TABLE by_p;
