-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;

-- The right input of the anti join is copied into each branch, and prunes a partitioned table by an event.
-- Hive's shared work must not leave a vertex with only that event to send.
set propolis.force=true;
set propolis.rules.disabled=all;
set propolis.rules.enabled=PushSemiJoinBelowUnion,repair;

CREATE TABLE spe_a (k INT, v INT, d INT) STORED AS ORC;
CREATE TABLE spe_b (k INT, v INT, d INT) STORED AS ORC;
CREATE TABLE spe_p (k INT, v INT) PARTITIONED BY (d INT) STORED AS ORC;
INSERT INTO spe_a VALUES (1, 1, 1), (2, 2, 2), (3, 3, 1), (4, NULL, 3);
INSERT INTO spe_b VALUES (1, 5, 1), (2, 6, 1), (5, 7, 2);
INSERT INTO spe_p SELECT * FROM spe_a WHERE d < 3;

-- The event comes from an aggregate, for which Hive would find no work.
-- propolis:fires PushSemiJoinBelowUnion, StrandedVertices
SELECT * FROM (SELECT d FROM spe_a GROUP BY d UNION ALL SELECT d FROM spe_b) u
WHERE NOT EXISTS (SELECT 1 FROM (
  SELECT x.d FROM (SELECT d FROM spe_b UNION SELECT d FROM spe_a) x JOIN spe_p y ON x.d = y.d) r WHERE r.d = u.d);

-- The event comes from a shuffle join, which Hive would add to the next vertex that it builds.
-- propolis:fires PushSemiJoinBelowUnion, StrandedVertices
SELECT * FROM (SELECT d FROM spe_a GROUP BY d UNION ALL SELECT d FROM spe_b) u
WHERE NOT EXISTS (SELECT 1 FROM (
  SELECT x.d FROM (SELECT y.d FROM spe_b x JOIN spe_b y ON x.d = y.d) x JOIN spe_p y ON x.d = y.d) r WHERE r.d = u.d);

-- With three copies two such vertices would be left, and Hive would compare them past their ends.
-- propolis:fires PushSemiJoinBelowUnion, StrandedVertices
SELECT * FROM (
  SELECT k, v, d FROM spe_a WHERE v > 1 UNION ALL SELECT k, v, d FROM spe_p
  UNION ALL SELECT k, v, d FROM spe_p WHERE k IN (SELECT d FROM spe_p WHERE v > 1)) u
WHERE NOT EXISTS (SELECT 1 FROM (
  SELECT x.d FROM spe_a x JOIN (
    SELECT y.d FROM (SELECT * FROM spe_b WHERE v > 1) y LEFT JOIN (SELECT * FROM spe_p WHERE v > 1) z ON y.d = z.d) w
  ON x.d = w.d) r WHERE r.d = u.k);

DROP TABLE spe_a;
DROP TABLE spe_b;
DROP TABLE spe_p;
