--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.exec.check.crossproducts=false;

-- propolis:repairs RepairLateralViewFilter
SELECT id, x FROM a LATERAL VIEW explode(array(k, v)) t AS x WHERE id = x AND v > 0;
-- propolis:fires RepairLateralViewFilter
SELECT id, x, y FROM a LATERAL VIEW explode(array(7, 8)) t AS x
  LATERAL VIEW explode(array(1, 2)) u AS y WHERE id < 3 AND (y = id OR x = 9) AND x + y > 8;
-- propolis:fires RepairLateralViewFilter
SELECT s, count(*) FROM (SELECT id + x s FROM a LATERAL VIEW explode(array(k, v)) t AS x) z
  GROUP BY s HAVING s < 6;
-- propolis:fires RepairLateralViewFilter
SELECT z.id, z.x FROM (SELECT id, x FROM a LATERAL VIEW explode(array(k, 3)) t AS x) z
  JOIN b ON z.id = b.id AND z.x = z.id;

-- Beside rand(), and over an outer lateral view. Right: (1, 1), then (3, NULL).
SELECT id, x FROM a LATERAL VIEW explode(array(k, v)) t AS x WHERE id = x AND rand() < 2;
SELECT id, x FROM a LATERAL VIEW OUTER explode(array(v)) t AS x WHERE id = 9 OR x IS NULL;
