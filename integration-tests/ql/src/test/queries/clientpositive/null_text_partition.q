-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- Hive prunes the partition of NULLs as NULL, and reads it as its name.
CREATE TABLE t (id INT) PARTITIONED BY (q INT, p STRING);
INSERT INTO t VALUES (1, 1, '2024-01'), (2, 1, '2023-05'), (3, 1, NULL);
CREATE TABLE ids AS SELECT id, p FROM t;
CREATE TABLE whole (id INT) PARTITIONED BY (p STRING);
ALTER TABLE whole ADD PARTITION (p = '2024-01');
CREATE TABLE short (id INT) PARTITIONED BY (p VARCHAR(4));
INSERT INTO short VALUES (1, NULL);

-- propolis:declines UnwrapComparison NULL partition of p
SELECT id FROM t WHERE substr(p, 1, 4) <> '2024';
-- propolis:declines InferNotNullFromAggregate NULL partition of p
SELECT count(t.p), max(t.p) FROM ids LEFT JOIN t ON ids.id = t.id;

-- No rule adds a test of the column.
-- propolis:declines PushHavingOnExtremum NULL partition of p
EXPLAIN CBO SELECT id, max(p) FROM t GROUP BY id HAVING max(p) > '2024';
-- propolis:declines PullFilterFromConditionalAggregates NULL partition of p
EXPLAIN CBO SELECT count(CASE WHEN p IS NOT NULL THEN id END) FROM t;
-- propolis:declines DeriveFilterFromDisjunction NULL partition of p
EXPLAIN CBO SELECT t.id FROM t JOIN ids ON t.id = ids.id
WHERE (t.p LIKE '%HIVE%' AND t.id >= length(ids.p)) OR (t.p = '2024-01' AND t.id < length(ids.p));
-- propolis:declines BypassNullJoinKeys NULL partition of p
EXPLAIN CBO SELECT t.id, ids.id FROM t LEFT JOIN ids ON t.p = ids.p;
-- propolis:declines InferNotNullFromAggregate NULL partition of p
EXPLAIN CBO SELECT count(s.p) FROM ids LEFT JOIN short s ON ids.id = s.id;

-- None lets Hive add one, or takes one from the scan.
-- propolis:declines TightenOuterJoin NULL partition of p
EXPLAIN CBO SELECT t.id FROM t LEFT JOIN ids ON t.p = ids.p WHERE abs(ids.id) = 3;
-- propolis:declines ConvertSetOpToSemiJoin NULL partition of p
EXPLAIN CBO SELECT p FROM t INTERSECT SELECT p FROM ids;
-- propolis:declines FuseAggregates NULL partition of p
EXPLAIN CBO SELECT * FROM (SELECT sum(id) FROM t WHERE p IS NULL) x, (SELECT sum(id) FROM t WHERE id > 1) y;

-- Rules go on where the filter drops the partition under both readings,
-- propolis:fires UnwrapComparison
SELECT id FROM t WHERE substr(p, 1, 4) = '2024';
-- where nothing looks at the column,
-- propolis:fires InferNotNullFromAggregate
EXPLAIN CBO SELECT sum(t.q) FROM ids LEFT JOIN (SELECT * FROM t) t ON ids.id = t.id;
-- and where the table has no such partition.
-- propolis:fires UnwrapComparison
EXPLAIN CBO SELECT id FROM whole WHERE substr(p, 1, 4) <> '2024';
