-- The queries of the benchmark's group stretched, each under the rule that acts on it. StretchedQueries defines a and b.
-- The tests stretch a rule that is not here by the first such query of its plan file.

-- BinRangeJoin
SELECT a.id, b.id FROM a JOIN b ON a.v BETWEEN b.v AND b.v + 10;
-- BypassNullJoinKeys
SELECT a.v, b.v FROM a LEFT JOIN b ON a.k = b.k;
-- ComputeAfterJoin
SELECT a.v * 1.5, b.v FROM a JOIN b ON a.k = b.k;
-- ComputeExpressionOnce
SELECT split(CAST(v AS STRING), '0')[0], split(CAST(v AS STRING), '0')[1] FROM a;
-- ConvertJoinToSemiJoin
SELECT DISTINCT a.v FROM a JOIN b ON a.k = b.k;
-- ConvertSetOpToSemiJoin
SELECT k, v FROM a INTERSECT SELECT k, v FROM b;
-- CopyFilteringJoinAsSemiJoin
SELECT g.s, b.id FROM (SELECT k, sum(v) s FROM a GROUP BY k) g JOIN b ON g.k = b.k WHERE b.id < 3;
-- DeduplicateJoinInputs
SET propolis.rules.disabled=aggregate;
SELECT DISTINCT a.v, b.v FROM a JOIN b ON a.k = b.k;
-- DeriveFilterFromDisjunction
SELECT a.id FROM a JOIN b ON a.id = b.id WHERE (a.k = 1 AND a.v <= b.v) OR (a.k = 2 AND a.v > b.v);
-- ExplodeArrayContainsJoin
SELECT a.id, b.id FROM a JOIN b ON array_contains(array(a.k, a.v), CAST(b.k AS BIGINT));
-- FilterTopRowsByExtremum
SELECT id FROM (SELECT id, rank() OVER (PARTITION BY k ORDER BY v DESC) r FROM a) t WHERE r = 1;
-- FuseAggregates
SELECT * FROM (SELECT count(*) n FROM a WHERE k = 1) x, (SELECT sum(v) s FROM a WHERE id > 2) y;
-- InferInequalityAcrossJoin
SELECT a.v FROM a JOIN b ON a.k > b.k WHERE b.k > 5;
-- InferNotNullFromAggregate
SELECT sum(a.v) FROM b LEFT JOIN a ON a.id = b.id;
-- JoinPartitionValuesFirst
CREATE TABLE IF NOT EXISTS parted (id INT) PARTITIONED BY (p INT);
SELECT a.v, t.id FROM a JOIN parted t ON a.k % t.p = 1;
-- MergeConditionalDistincts
SELECT k, count(DISTINCT if(v > 10, id, NULL)), count(DISTINCT id) FROM a GROUP BY k;
-- MergeFullJoins
SELECT * FROM (SELECT k, sum(v) s FROM a GROUP BY k) x FULL JOIN (SELECT DISTINCT id FROM b) y ON x.k = y.id;
-- PreAggregateGroupingSets
SELECT k, v, count(*), sum(id) FROM a GROUP BY ROLLUP (k, v);
-- PullFilterFromConditionalAggregates
SELECT sum(CASE WHEN k = 1 THEN v END), count(CASE WHEN k = 2 THEN 1 END) FROM a;
-- PushAggregateBelowJoin
SELECT b.v, sum(a.v), count(*) FROM a JOIN b ON a.k = b.k GROUP BY b.v;
-- PushHavingOnExtremum
SELECT k, max(v) FROM a GROUP BY k HAVING max(v) > 15;
-- OrderJoins
SET propolis.rules.disabled=not-null;
SELECT a.v, b.v, d.v FROM a LEFT JOIN b ON a.k = b.k JOIN (SELECT * FROM b WHERE v = 1) d ON a.id = d.id;
-- PushSemiJoinBelowAggregate
SELECT * FROM (SELECT v, sum(k) s FROM a GROUP BY v) g WHERE v IN (SELECT k FROM b);
-- PushSemiJoinBelowJoin
SELECT a.v, b.id FROM a JOIN b ON a.k = b.k WHERE a.id IN (SELECT id FROM b z WHERE v < 20);
-- PushSemiJoinBelowUnion
SELECT * FROM (SELECT k, sum(v) n FROM a GROUP BY k UNION ALL SELECT k, sum(v) FROM b GROUP BY k) u
WHERE k IN (SELECT id FROM b z);
-- PushSemiJoinBelowWindow
SELECT * FROM (SELECT k, sum(v) OVER (PARTITION BY k ORDER BY id) s FROM a) w WHERE k IN (SELECT k FROM b);
-- ReduceExistenceToExtremum
SELECT a.id FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.k = a.k AND b.v <> a.v);
-- RemoveUnusedOuterJoin
SELECT b.id FROM b LEFT JOIN (SELECT k, max(v) m FROM a GROUP BY k) g ON b.k = g.k;
-- ReplaceJoinToExtremumWithRank
SELECT a.v FROM a JOIN (SELECT k, max(id) m FROM a z GROUP BY k) x ON a.k = x.k AND a.id = x.m;
-- ReplaceTopRowWithAggregate
SELECT k, id FROM (SELECT k, id, row_number() OVER (PARTITION BY k ORDER BY v DESC) r FROM a) t WHERE r = 1;
-- ReplaceWholeWindowWithJoin
SELECT id, sum(v) OVER (PARTITION BY k) FROM a;
-- SplitDisjunctiveJoin
SELECT a.id, b.id FROM a JOIN b ON a.k = b.k OR a.v = b.v;
-- SplitDistinctOverGroupingSets
SELECT k, count(DISTINCT v) FROM a GROUP BY ROLLUP (k);
-- SplitFullJoin
SELECT a.v, b.v FROM a FULL JOIN b ON a.k = b.k;
-- SplitGroupingSets
SET propolis.rules.disabled=PreAggregateGroupingSets;
SELECT k, v, count(*), sum(id) FROM a GROUP BY ROLLUP (k, v);
-- SplitMixedDistinctAggregate
SELECT k, count(DISTINCT id), sum(DISTINCT v), count(*) FROM a GROUP BY k;
-- TightenOuterJoin
SELECT b.id FROM b LEFT JOIN a ON a.id = b.id WHERE abs(a.v) = 10;
-- UnwrapComparison
SELECT v FROM a WHERE CAST(k AS BIGINT) IN (2, 3) AND id + 1 > 4;

-- RepairAggregateOfUniqueSide
SET propolis.rules.disabled=aggregate,semi-join,not-null;
CREATE TABLE IF NOT EXISTS keyed (id BIGINT, v INT, PRIMARY KEY (id) DISABLE RELY);
SELECT c.id, sum(c.v) FROM keyed c JOIN a ON c.id = a.k GROUP BY c.id;
-- RepairAntiJoinCondition
SELECT a.v FROM a LEFT JOIN b ON a.id = b.id AND a.k = a.id WHERE b.id IS NULL;
-- RepairAntiJoinNullTest
SELECT a.v FROM a LEFT JOIN item ON a.id = i_item_sk WHERE i_brand_id IS NULL;
-- RepairAntiJoinOnNullText
SET propolis.rules.disabled=aggregate,semi-join,not-null;
SELECT v FROM (SELECT v, CAST(k AS STRING) s FROM a) t
WHERE NOT EXISTS (SELECT 1 FROM (SELECT CAST(k AS STRING) s FROM b) u WHERE u.s = t.s);
-- RepairCharConstant
CREATE TABLE IF NOT EXISTS padded (id INT, c CHAR(6));
SELECT v FROM a JOIN padded x ON a.id = x.id JOIN padded y ON x.c = y.c WHERE x.c = 'a' AND y.c IN ('a', 'b');
-- RepairCharPadding
CREATE TABLE IF NOT EXISTS padded (id INT, c CHAR(6));
SELECT v FROM a JOIN padded p ON a.id = p.id WHERE lower(c) = CAST('ab' AS CHAR(6));
-- RepairCorrelatedAggregate
SELECT id, (SELECT coalesce(sum(v), 0) FROM a WHERE b.k = a.k) FROM b;
-- RepairCorrelatedJoin
SELECT v FROM a WHERE EXISTS (SELECT 1 FROM b, b c WHERE b.v = a.id * 10 AND c.k = a.id * 10);
-- RepairCorrelatedLimit
SELECT id, (SELECT v FROM a WHERE b.k = a.k ORDER BY v LIMIT 1) FROM b;
-- RepairCorrelationOnNull
SELECT id FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.k = a.k OR b.v = a.v);
-- RepairDroppedNotNull
SELECT v FROM a JOIN item ON id = i_item_sk WHERE i_class_id IS NOT NULL AND i_class_id <=> i_brand_id;
-- RepairGroupingSetsNearSubquery
SELECT k, sum(v) FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.k = a.k) GROUP BY ROLLUP (k);
-- RepairNestedSubquery
SELECT v FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.k = a.k AND b.v IN (SELECT v FROM b z));
-- RepairNullPartition
CREATE TABLE IF NOT EXISTS parted (id INT) PARTITIONED BY (p INT);
SELECT v FROM a JOIN parted t ON a.id = t.id WHERE (p = 3) IS NOT TRUE;
-- RepairRepeatedOuterRows
SELECT v FROM a WHERE id = 1 OR EXISTS (SELECT 1 FROM b WHERE b.k < a.k);
-- RepairSemiJoinConversion
SELECT a.v FROM a JOIN (SELECT DISTINCT k FROM a z) g ON a.k <=> g.k;
-- RepairSemiJoinOverWindow
SET propolis.rules.disabled=aggregate,semi-join,not-null;
SELECT id, n FROM (
  SELECT a.id, a.k, count(*) OVER (PARTITION BY a.k) AS n FROM a JOIN b x ON a.id = x.id JOIN b y ON a.id = y.id
) w WHERE id IN (SELECT k FROM b WHERE id = 1);
-- RepairSubtotalKey
SELECT k, sum(v) FROM a WHERE k = 1 GROUP BY ROLLUP (k);
-- RepairTotalOfNoPartitions
SET propolis.rules.disabled=aggregate,semi-join,not-null;
CREATE TABLE IF NOT EXISTS parted (id INT) PARTITIONED BY (p INT);
SELECT v, count(*) FROM parted t JOIN a ON a.id = t.id WHERE p = 5 GROUP BY ROLLUP (v);
-- RepairFilteredTotal
SELECT * FROM (SELECT 'x' tag, sum(v) s FROM a) t WHERE tag LIKE 'y%';
-- RepairTotalOfNothing
SELECT k, sum(v) FROM a WHERE 1 = 0 GROUP BY ROLLUP (k);
-- RepairTwinGroupingKeys
SET propolis.rules.disabled=aggregate,semi-join,not-null;
SELECT x, y, count(*) FROM (SELECT k AS x, k AS y FROM (SELECT * FROM a LIMIT 10) l) t GROUP BY ROLLUP (x, y);
-- RepairVectorizedWindow
SELECT k, v, sum(id) OVER (PARTITION BY v, k ORDER BY id) FROM a;
-- RepairWindowTies
SELECT v, sum(v) OVER (PARTITION BY k ORDER BY CAST(id AS DOUBLE)) FROM a;
-- RepairDistinctCounts
SELECT count(DISTINCT k), count(DISTINCT k, v) FROM a;
-- RepairDroppedOffset
SELECT max(v) FROM a LIMIT 1 OFFSET 1;
-- RepairFrameOfNulls
SELECT first_value(v) IGNORE NULLS OVER (ORDER BY id ROWS BETWEEN CURRENT ROW AND 3 FOLLOWING) FROM a;
-- RepairFirstValueFrame
SELECT first_value(v) OVER (ORDER BY v RANGE BETWEEN 5 PRECEDING AND CURRENT ROW) FROM a;
-- RepairIgnoreNulls
SELECT last_value(v) IGNORE NULLS OVER (PARTITION BY k ORDER BY id) FROM a;
-- RepairParquetNesting
CREATE TABLE IF NOT EXISTS nested (list ARRAY<INT>) STORED AS PARQUET;
SELECT v FROM a JOIN nested ON a.k = size(list);
-- RepairSelfJoinAlias
CREATE TABLE IF NOT EXISTS plain (id INT);
SELECT v FROM a JOIN (
  WITH w AS (SELECT id, BLOCK__OFFSET__INSIDE__FILE, INPUT__FILE__NAME, ROW__ID, ROW__IS__DELETED FROM plain)
  SELECT count(struct(x.*, y.*, z.*)) n FROM w x CROSS JOIN w y CROSS JOIN w z) t ON a.id = t.n;
-- RepairUnionOfTableFunctions
SELECT stack(2, 1, 3, 2, 4) AS (x, y) UNION ALL SELECT stack(1, 5, 3) AS (x, y) UNION ALL SELECT k, v FROM a;
-- RepairWindowTypes
SELECT v, row_number() OVER (ORDER BY NULL) FROM a;
-- WindowInBuckets
SELECT sum(v) OVER (PARTITION BY k ORDER BY id) FROM a;
