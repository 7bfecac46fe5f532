-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.vectorized.execution.enabled=true;
set hive.fetch.task.conversion=none;
set hive.stats.column.autogather=false;

CREATE TABLE bills (id INT, price DECIMAL(7,2), parts DECIMAL(3,0), total DECIMAL(18,0)) STORED AS ORC;
INSERT INTO bills VALUES (1, 10.00, 4, 10), (2, -2.55, 1, 999999999999999999), (3, NULL, 0, NULL), (4, 10.00, 4, 9);
CREATE TABLE unfilled LIKE bills;

-- Right: 2.5, -2.55, NULL, 2.5.
-- propolis:repairs RepairDecimalScale
SELECT id, price / parts FROM bills;

-- propolis:fires RepairDecimalScale
SELECT sum(price / parts + price), count(*) FROM bills;

-- propolis:fires RepairDecimalScale
SELECT price / parts FROM unfilled;

-- Without CBO nothing casts the two sides first. Right: false, true, NULL, false.
set hive.cbo.enable=false;
-- propolis:repairs RepairDecimalScale
SELECT id, price < total FROM bills;

-- Nor does anything drop the zeros of a constant from its type.
-- Right: 15, -3.825, NULL, 15.
-- propolis:repairs RepairDecimalScale
SELECT id, price * CAST(1.5 AS DECIMAL(7,2)) FROM bills;
set hive.cbo.enable=true;

-- Hive has these scales right.
-- propolis:skips RepairDecimalScale
SELECT id, price * 1.5, price * parts, price / price, price + parts, price > 1 FROM bills;
