--! qt:dataset:e,typed
-- SORT_QUERY_RESULTS
-- Fuzzer shape: TOP_ROW
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=FilterTopRowsByExtremum;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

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
