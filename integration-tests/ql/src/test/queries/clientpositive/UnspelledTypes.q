--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

-- The repaired plan has a NULL array. Right: 2, 3.
-- propolis:fires UnspelledTypes
SELECT id FROM a WHERE EXISTS (SELECT 1 FROM b WHERE array_contains(CASE WHEN a.id > 1 THEN array(a.k, a.v) END, b.k));

-- A derived filter proves an input empty, for whose columns Hive writes typed NULLs. Right: 0.
set propolis.force=true;
set propolis.rules.enabled=DeriveFilterFromDisjunction,repair;
CREATE TABLE stamped (k INT, at_zone TIMESTAMP WITH LOCAL TIME ZONE) STORED AS TEXTFILE;
-- propolis:fires DeriveFilterFromDisjunction, UnspelledTypes
SELECT count(DISTINCT t.w) FROM a FULL JOIN (
  SELECT x, z.v w FROM (SELECT s.at_zone, b.v FROM stamped s FULL JOIN b ON s.k = b.k) z LATERAL VIEW explode(array(3, 3)) l AS x
  WHERE z.at_zone < CAST('2020-02-29 23:59:59.5' AS TIMESTAMP WITH LOCAL TIME ZONE) AND x <= 2) t ON t.x = CASE WHEN a.v IS NULL THEN a.k END
WHERE a.id > 0 AND t.w > 0;
