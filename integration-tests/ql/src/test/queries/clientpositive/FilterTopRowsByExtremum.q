--! qt:dataset:a,e,typed,large
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=FilterTopRowsByExtremum;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- propolis:fires FilterTopRowsByExtremum
EXPLAIN CBO SELECT id FROM (SELECT id, rank() OVER (PARTITION BY k ORDER BY v DESC) r FROM a) t WHERE r = 1;

-- Ties, NULL partitions, and NULLs that come first or last.
-- propolis:fires FilterTopRowsByExtremum
SELECT id, tags FROM (SELECT id, tags, rank() OVER (PARTITION BY k ORDER BY n DESC) r FROM typed) t WHERE r = 1;
-- propolis:fires FilterTopRowsByExtremum
SELECT id, r FROM (SELECT id, dense_rank() OVER (PARTITION BY s, k % 2 ORDER BY price DESC NULLS LAST) r FROM typed) t
WHERE r < 2;
-- propolis:fires FilterTopRowsByExtremum
SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY k ORDER BY v) r FROM e) t WHERE r = 1;
set hive.auto.convert.join=true;
-- propolis:fires FilterTopRowsByExtremum
SELECT id, f FROM (SELECT id, f, row_number() OVER (PARTITION BY k ORDER BY s, id DESC) r FROM typed) t WHERE r <= 1;
-- propolis:fires FilterTopRowsByExtremum
SELECT id FROM (SELECT id, rank() OVER (ORDER BY big DESC NULLS LAST) r FROM typed) t WHERE r = 1;

-- propolis:skips FilterTopRowsByExtremum
EXPLAIN CBO SELECT id FROM (SELECT id, rank() OVER (PARTITION BY k ORDER BY v) r FROM a) t WHERE r <= 2;
-- propolis:skips FilterTopRowsByExtremum
EXPLAIN CBO SELECT id, n FROM (SELECT id, rank() OVER (PARTITION BY k ORDER BY v) r, count(*) OVER (PARTITION BY k) n FROM a) t
WHERE r = 1;
-- propolis:declines FilterTopRowsByExtremum not deterministic
EXPLAIN CBO SELECT id FROM (SELECT id, rank() OVER (PARTITION BY k ORDER BY rand()) r FROM a) t WHERE r = 1;
-- propolis:declines FilterTopRowsByExtremum other rows a second time
EXPLAIN CBO SELECT id FROM (SELECT id, rank() OVER (PARTITION BY k ORDER BY v) r FROM (SELECT * FROM a LIMIT 3) s) t
WHERE r = 1;
-- propolis:declines FilterTopRowsByExtremum floating-point
EXPLAIN CBO SELECT id FROM (SELECT id, rank() OVER (PARTITION BY k ORDER BY f) r FROM typed) t WHERE r = 1;

set propolis.force=false;
-- propolis:fires FilterTopRowsByExtremum
EXPLAIN CBO SELECT id FROM (SELECT id, rank() OVER (PARTITION BY k ORDER BY v) r FROM large) t WHERE r = 1;
-- propolis:declines FilterTopRowsByExtremum would not save enough
EXPLAIN CBO SELECT k FROM (SELECT k, rank() OVER (PARTITION BY id ORDER BY v) r FROM large) t WHERE r = 1;
set hive.stats.fetch.column.stats=false;
-- propolis:declines FilterTopRowsByExtremum statistics are missing or guessed
EXPLAIN CBO SELECT id FROM (SELECT id, rank() OVER (PARTITION BY k ORDER BY v) r FROM large) t WHERE r = 1;
