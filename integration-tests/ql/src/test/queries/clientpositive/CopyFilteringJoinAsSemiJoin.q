--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
set hive.exec.check.crossproducts=false;
set propolis.force=true;
set propolis.rules.disabled=all;
set propolis.rules.enabled=semi-join,repair;
set hive.auto.convert.join=true;

-- propolis:fires CopyFilteringJoinAsSemiJoin
EXPLAIN CBO SELECT g.s, b.id FROM (SELECT k, sum(v) s FROM a GROUP BY k) g JOIN b ON g.k = b.k WHERE b.id < 3;

-- The join's duplicates stay; NULL keys on both sides.
-- propolis:fires CopyFilteringJoinAsSemiJoin
SELECT g.s, b.id FROM (SELECT k, sum(v) s FROM a GROUP BY k) g JOIN b ON g.k = b.k;

-- Into the padded side of an outer join, below a window.
-- propolis:fires CopyFilteringJoinAsSemiJoin
SELECT b.id, w.s FROM b LEFT JOIN (SELECT k, sum(v) OVER (PARTITION BY k) s FROM a) w ON w.k = b.k AND w.s > b.v;

set hive.auto.convert.join=false;

-- The part of a semi join that reads grouping keys.
-- propolis:fires CopyFilteringJoinAsSemiJoin
SELECT * FROM (SELECT k, max(v) m FROM a GROUP BY k) g WHERE EXISTS (SELECT 1 FROM b WHERE b.k = g.k AND b.v < g.m);

-- propolis:fires CopyFilteringJoinAsSemiJoin
SELECT * FROM (SELECT k FROM a UNION ALL SELECT k FROM b) u JOIN e ON u.k = e.k;

set hive.auto.convert.join=true;
set propolis.explain=off;

-- The preserved side keeps its unmatched rows.
-- propolis:skips CopyFilteringJoinAsSemiJoin
EXPLAIN CBO SELECT g.s, b.id FROM (SELECT k, sum(v) s FROM a GROUP BY k) g LEFT JOIN b ON g.k = b.k;

-- A null-safe join matches NULL keys, which a semi join would drop.
-- propolis:skips CopyFilteringJoinAsSemiJoin
EXPLAIN CBO SELECT g.s, b.id FROM (SELECT k, sum(v) s FROM a GROUP BY k) g JOIN b ON g.k <=> b.k;

-- propolis:declines CopyFilteringJoinAsSemiJoin reads an aggregated value
EXPLAIN CBO SELECT g.k, b.id FROM (SELECT k, max(v) m FROM a GROUP BY k) g JOIN b ON g.m = b.v;

-- propolis:declines CopyFilteringJoinAsSemiJoin other rows a second time
EXPLAIN CBO SELECT g.s, r.id FROM (SELECT k, sum(v) s FROM a GROUP BY k) g JOIN (SELECT * FROM b WHERE rand() < 0.5) r ON g.k = r.k;

set propolis.force=false;

-- propolis:declines CopyFilteringJoinAsSemiJoin too few rows
EXPLAIN CBO SELECT g.s, b.id FROM (SELECT k, sum(v) s FROM a GROUP BY k) g JOIN b ON g.k = b.k WHERE b.v = 10;

CREATE TABLE many (k INT, v INT) STORED AS ORC;
ALTER TABLE many UPDATE STATISTICS SET ('numRows' = '1000000');
ALTER TABLE many UPDATE STATISTICS FOR COLUMN k SET ('numDVs' = '1000', 'numNulls' = '0', 'lowValue' = '1', 'highValue' = '1000');
ALTER TABLE many UPDATE STATISTICS FOR COLUMN v SET ('numDVs' = '4', 'numNulls' = '0', 'lowValue' = '1', 'highValue' = '4');

-- Hashing into a thousand groups is as cheap as the look-up.
-- propolis:declines CopyFilteringJoinAsSemiJoin filters too little
EXPLAIN CBO SELECT g.s, b.id FROM (SELECT k, sum(v) s FROM many GROUP BY k) g JOIN b ON g.k = b.k;

ALTER TABLE many UPDATE STATISTICS FOR COLUMN k SET ('numDVs' = '400000', 'highValue' = '400000');
-- propolis:fires CopyFilteringJoinAsSemiJoin
EXPLAIN CBO SELECT g.s, b.id FROM (SELECT k, sum(v) s FROM many GROUP BY k) g JOIN b ON g.k = b.k;

-- What counts is the rows that reach the aggregate, not those that its scan reads.
-- propolis:declines CopyFilteringJoinAsSemiJoin filters too little
EXPLAIN CBO SELECT g.s, b.id FROM (SELECT k, sum(v) s FROM many WHERE v = 1 AND k < 200 GROUP BY k) g JOIN b ON g.k = b.k;

-- propolis:declines CopyFilteringJoinAsSemiJoin filters too little
EXPLAIN CBO SELECT g.s, b.k FROM (SELECT v, sum(k) s FROM many GROUP BY v) g JOIN b ON g.v = b.id;

-- propolis:declines CopyFilteringJoinAsSemiJoin too large to broadcast
EXPLAIN CBO SELECT g.s, m.v FROM (SELECT k, sum(v) s FROM many GROUP BY k) g JOIN many m ON g.k = m.v;

-- propolis:declines CopyFilteringJoinAsSemiJoin costs too much to repeat
EXPLAIN CBO SELECT g.s FROM (SELECT k, sum(v) s FROM many GROUP BY k) g
JOIN (SELECT k + 1 k FROM many WHERE k < 100 AND md5(sha1(md5(sha1(md5(cast(v AS STRING)))))) IS NOT NULL) m ON g.k = m.k;

-- propolis:declines CopyFilteringJoinAsSemiJoin more than once
EXPLAIN CBO WITH g AS (SELECT k, sum(v) s FROM many GROUP BY k)
SELECT g.s FROM g JOIN b ON g.k = b.k UNION ALL SELECT g.s FROM g JOIN a ON g.k = a.id;

set hive.stats.fetch.column.stats=false;
-- propolis:declines CopyFilteringJoinAsSemiJoin statistics are missing or guessed
EXPLAIN CBO SELECT g.s, b.id FROM (SELECT k, sum(v) s FROM many GROUP BY k) g JOIN b ON g.k = b.k;
