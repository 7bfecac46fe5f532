-- As triggers.sql, for the repairs, rewrites and workarounds that are woven into Hive.

-- RepairUnmatchableInList
SELECT v, k NOT IN (0.5, 7.99) FROM a;
-- RepairExistsOverAggregate
SELECT id FROM b WHERE EXISTS (SELECT count(*) FROM (SELECT DISTINCT v FROM a WHERE a.k = b.k) t HAVING count(*) > b.v);
-- RepairNullBound
SELECT v FROM a WHERE k < id OR k > id * 2;
-- RepairWithinGroup
SELECT k, percentile_disc(0.5) WITHIN GROUP (ORDER BY v), sum(v) FROM a WHERE id = 1 GROUP BY id, k;
-- RepairJoinedSubtotal
SELECT g.* FROM (SELECT v, c, count(*) n FROM (SELECT v, 3 c FROM a) t GROUP BY ROLLUP (v, c)) g
JOIN b ON g.n = b.id;
-- RepairLateralViewFilter
SELECT id, x FROM a LATERAL VIEW explode(array(k, v)) t AS x WHERE id = x AND v > 0;
-- RepairFilteredTotalWithoutCbo
SELECT * FROM (SELECT sum(v) FROM a JOIN item TABLESAMPLE (10 ROWS) i ON a.id = i_item_sk) t WHERE 1 = 0;
-- RepairNegatedPruning
CREATE TABLE IF NOT EXISTS parted (id INT) PARTITIONED BY (p INT);
SELECT v FROM a JOIN parted t ON a.id = t.id WHERE (p = 3 AND t.id = 2) IS NOT TRUE;
-- RepairOrderByPosition
SELECT v FROM a JOIN item TABLESAMPLE (10 ROWS) i ON a.id = i_item_sk ORDER BY 1;
-- RepairBranchFilter
CREATE TABLE IF NOT EXISTS sunk (v BIGINT);
CREATE TABLE IF NOT EXISTS sunk_too (v BIGINT);
FROM (SELECT k, sum(v) s FROM a GROUP BY k HAVING sum(v) > 0) g
INSERT INTO sunk SELECT s INSERT INTO sunk_too SELECT s WHERE k > 1;
-- RepairNullTextPartition
CREATE TABLE IF NOT EXISTS named (id INT) PARTITIONED BY (site STRING);
INSERT OVERWRITE TABLE named SELECT 1, CAST(NULL AS STRING);
SELECT v FROM a JOIN named t ON a.id = t.id WHERE site IS NULL;
-- RepairDecimalOperand
CREATE TABLE IF NOT EXISTS bills (id BIGINT, amount DECIMAL(24,6)) STORED AS ORC;
SELECT v, s FROM a JOIN (SELECT id, sum(amount * if(id > 1, 0.85, 1.25)) s FROM bills GROUP BY id) g ON a.id = g.id;
-- RepairNanComparison
SELECT k FROM a GROUP BY k HAVING sqrt(max(v)) > sqrt(k);
-- RepairStringOrder
SET hive.vectorized.execution.enabled=false;
SELECT max(CAST(v AS STRING)) < min(CAST(v AS STRING)) FROM a;
-- RepairCompositeBloomFilter
SET hive.tez.bigtable.minsize.semijoin.reduction=1;
SET hive.disable.unsafe.external.table.operations=false;
SET hive.tez.dynamic.semijoin.reduction.threshold=-999999999999;
SET hive.auto.convert.join=false;
SET hive.tez.dynamic.semijoin.reduction.multicolumn=true;
SET propolis.rules.disabled=aggregate,semi-join,join,graph;
SELECT ws_quantity FROM web_sales JOIN a ON ws_item_sk = a.id AND ws_warehouse_sk = a.k AND ws_order_number = a.v;

-- ReduceByBloomFilter
SET hive.auto.convert.join=false;
SET hive.disable.unsafe.external.table.operations=false;
SET propolis.rules.disabled=aggregate,semi-join;
SELECT g.s FROM (SELECT ss_item_sk id, ss_ticket_number, sum(ss_quantity) s FROM store_sales s GROUP BY ss_item_sk, ss_ticket_number) g
JOIN b ON g.id = b.id WHERE b.v = 1 UNION ALL SELECT v FROM a;
-- ShuffleForOwnJoin
SET hive.optimize.dynamic.partition.hashjoin=true;
SET hive.auto.convert.join.noconditionaltask.size=1;
SET propolis.rules.disabled=aggregate,semi-join,ReduceByBloomFilter;
SELECT a.v, z.ws_quantity FROM a JOIN web_sales z ON a.id = z.ws_item_sk;

-- DecorrelatedEmptyInput
SELECT v FROM a WHERE (SELECT count(*) + 1 FROM b WHERE b.id = a.id AND 1 = 0) = 1 AND EXISTS (SELECT 1 FROM b WHERE b.k = a.k);
-- ConstantGroupingKeys
SELECT k, sum(v) FROM a WHERE k = 1 AND id = 10 GROUP BY ROLLUP (k, id);
-- DeterminedGroupingKeys
CREATE TABLE IF NOT EXISTS keyed_last (k INT, j INT, id BIGINT, PRIMARY KEY (id) DISABLE RELY);
SET propolis.rules.disabled=aggregate,semi-join,not-null,join,graph;
SELECT k FROM keyed_last t WHERE NOT EXISTS (SELECT 1 FROM a WHERE a.id = t.id AND NOT (t.j IS NOT NULL) AND a.v <> t.k);
-- DistrustedKeys
CREATE TABLE IF NOT EXISTS keyed (id BIGINT, v INT, PRIMARY KEY (id) DISABLE RELY);
SET hive.optimize.constraints.join=false;
SELECT v FROM a WHERE EXISTS (SELECT 1 FROM keyed x CROSS JOIN keyed y WHERE x.id = a.id AND a.id = y.id);
-- MissingEstimate
SELECT x.id FROM (SELECT id, v FROM a EXCEPT ALL SELECT 1, k FROM b) x JOIN b ON x.id = b.id JOIN b y ON y.id = b.id
WHERE NOT EXISTS (SELECT 1 FROM b z WHERE z.k <=> x.v AND z.id < x.id);
-- JoinBack
SET hive.cardinality.preserving.join.optimization.factor=1;
SELECT a.v, b.v FROM a FULL JOIN b ON a.k = b.k;
-- NarrowedNullability
CREATE TABLE IF NOT EXISTS keyed_wide (id INT, k INT, v INT, PRIMARY KEY (id) DISABLE RELY);
SET propolis.rules.disabled=aggregate,semi-join,not-null,join,graph,predicate;
SELECT x.id, a.v FROM keyed_wide x LEFT SEMI JOIN keyed_wide y ON x.id = y.id + 0
JOIN (SELECT v FROM keyed_wide WHERE k > 0) z ON x.v = z.v AND NOT (-1 >= x.id) RIGHT JOIN a ON x.k = a.k
WHERE NOT EXISTS (SELECT 1 FROM b u WHERE u.k = x.k AND (x.id >= x.v OR u.id >= u.v));
-- LeftoverSearch
CREATE TABLE IF NOT EXISTS numbers (id INT, k INT);
SET propolis.rules.disabled=aggregate,semi-join,not-null,join,graph,predicate;
SELECT id FROM numbers n WHERE EXISTS (SELECT 1 FROM a WHERE (n.k > 1 OR n.k IS NULL) AND n.id < 5);
-- UnspelledTypes
SELECT id FROM b WHERE EXISTS (SELECT 1 FROM a WHERE array_contains(CASE WHEN b.id > 1 THEN array(b.k, b.v) END, CAST(a.v AS INT)));
-- SemiJoinColumns
SELECT a.v FROM a LEFT JOIN (SELECT count(*) + 1 AS n, sum(v) AS s, count(v) AS c FROM b WHERE false GROUP BY ROLLUP (k)) g
ON g.n = a.k AND ((g.c < a.k AND g.s IS NULL AND a.id < 2) OR a.id = 9) WHERE g.n IS NULL;
-- NeededCrossProduct
SET hive.strict.checks.cartesian.product=true;
SELECT id FROM b WHERE EXISTS (SELECT count(*) FROM a WHERE a.v < b.v HAVING count(*) > 1);
-- OverflowingHashTable
SET propolis.rules.disabled=all;
SELECT w.v FROM a w JOIN a x ON w.k = x.k JOIN a y ON x.k = y.k JOIN a z ON y.k = z.k JOIN a u ON z.id = u.id;
-- MergedDistinctColumns
SET propolis.rules.disabled=aggregate;
SET hive.optimize.reducededuplication.min.reducer=1;
SELECT id FROM b WHERE EXISTS (
  SELECT count(*) FROM (SELECT DISTINCT id, v FROM a WHERE a.k >= b.k) t HAVING count(DISTINCT id) > count(*) - 1);
-- WideBetween
SELECT sum(v) FROM a JOIN item ON a.id = i_item_sk WHERE i_item_sk BETWEEN -5 AND 9223372036854775807;
-- SharedLateralView
SET hive.auto.convert.join=false;
SET propolis.rules.disabled=aggregate,semi-join,not-null,graph;
SELECT id, k FROM b WHERE NOT EXISTS (SELECT 1 FROM a WHERE a.v BETWEEN b.v AND b.v + 10 AND (b.k IN (1, 7) OR a.k IS NULL))
INTERSECT ALL SELECT id, k FROM b;
-- MixedPruningKey
CREATE TABLE IF NOT EXISTS dated (x INT, y INT) PARTITIONED BY (p INT);
ALTER TABLE dated ADD IF NOT EXISTS PARTITION (p = 1);
SELECT a.v FROM dated JOIN a ON p + (x + y) = a.k LEFT JOIN (SELECT DISTINCT k FROM b) u ON a.id = u.k;
-- RepairSharedBloomFilter
SET hive.tez.bigtable.minsize.semijoin.reduction=1;
SET hive.disable.unsafe.external.table.operations=false;
SET hive.tez.dynamic.semijoin.reduction.threshold=-999999999999;
SET hive.auto.convert.join=false;
SET propolis.rules.disabled=aggregate,semi-join,not-null,join,graph,predicate;
SELECT a.v FROM a JOIN b ON a.id = b.id WHERE b.v > 1 UNION ALL SELECT a.v FROM a JOIN b ON a.k = b.id WHERE b.v > 1;
