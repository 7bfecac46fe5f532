--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;
set hive.strict.checks.cartesian.product=true;

-- propolis:fires NeededCrossProduct
SELECT a.id FROM a WHERE NOT EXISTS (
  SELECT 1 FROM (
    SELECT floor(percentile_cont(0.25) WITHIN GROUP (ORDER BY y.v) * 16) m FROM b x FULL JOIN b y ON x.k = y.id
    HAVING floor(percentile_cont(0.25) WITHIN GROUP (ORDER BY y.v) * 16) IS NULL) t
  WHERE a.k >= t.m) OR a.id <> 1;

-- Under an INSERT, over an empty table. Nothing is at least NULL, so every row is kept.
CREATE TABLE kept (id INT);
-- propolis:fires NeededCrossProduct
INSERT INTO kept SELECT a.id FROM a WHERE NOT EXISTS (
  SELECT 1 FROM (
    SELECT floor(percentile_cont(0.25) WITHIN GROUP (ORDER BY y.v) * 16) m FROM e x FULL JOIN e y ON x.k = y.id
    HAVING floor(percentile_cont(0.25) WITHIN GROUP (ORDER BY y.v) * 16) IS NULL) t
  WHERE a.k >= t.m) OR a.id <> 1;
SELECT * FROM kept;
set hive.mapred.mode;
