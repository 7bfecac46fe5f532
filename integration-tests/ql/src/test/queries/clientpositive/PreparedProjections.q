set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.optimize.shared.work=false;

CREATE TABLE unfilled (id INT, v INT) PARTITIONED BY (p INT) STORED AS ORC;

PREPARE totals FROM SELECT * FROM (
  SELECT x, y, count(*) n FROM (SELECT v x, v y FROM unfilled WHERE id <= 2) t GROUP BY x, y GROUPING SETS ((x, y), ())) u
WHERE n >= ?;
-- Right: NULL, NULL, 0.
-- propolis:fires PreparedProjections
EXECUTE totals USING 0;

-- propolis:skips PreparedProjections
SELECT count(*) FROM unfilled;

DROP TABLE unfilled;
