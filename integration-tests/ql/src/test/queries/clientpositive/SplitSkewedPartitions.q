--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
set propolis.force=true;
set propolis.rules.disabled=all;
set propolis.rules.enabled=JoinInBuckets,SplitSkewedPartitions;
set hive.auto.convert.join=false;
set hive.exec.reducers.bytes.per.reducer=1;
set mapreduce.job.reduces=3;

-- Each branch is a sender of its own. SkewTest counts the tasks.
CREATE VIEW hot AS SELECT id, k FROM a UNION ALL SELECT id + 10, 1 FROM b UNION ALL SELECT id + 20, 1 FROM a UNION ALL SELECT id, k FROM e;

-- propolis:fires SplitSkewedPartitions
SELECT h.id, b.id FROM hot h JOIN b ON h.k = b.k;
-- propolis:fires SplitSkewedPartitions
SELECT h.id, b.id FROM hot h LEFT JOIN b ON h.k = b.k AND h.id % 2 = b.id;
-- propolis:fires SplitSkewedPartitions
SELECT h.id, b.id FROM b LEFT JOIN hot h ON h.k = b.k;
-- propolis:fires SplitSkewedPartitions
SELECT id FROM hot WHERE k IN (SELECT k FROM b);
-- propolis:fires SplitSkewedPartitions
SELECT id FROM hot h WHERE NOT EXISTS (SELECT 1 FROM b WHERE h.k = b.v);
-- propolis:fires SplitSkewedPartitions
SELECT h.id, e.id FROM hot h LEFT JOIN e ON h.k = e.k;
-- propolis:fires SplitSkewedPartitions
SELECT h.id, b.id FROM hot h FULL JOIN b ON h.k = b.k AND h.id % 4 = b.id * 3;
