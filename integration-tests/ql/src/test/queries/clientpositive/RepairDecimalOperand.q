-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;
set hive.fetch.task.conversion=none;

CREATE TABLE bills (tier STRING, amount DECIMAL(24,6), small DECIMAL(10,2), paid BOOLEAN) STORED AS ORC;
INSERT INTO bills VALUES ('gold', 200, 200.25, true), ('basic', 40, 40.55, false), ('basic', 40, 40.55, false), (NULL, NULL, NULL, NULL);
CREATE TABLE nothing LIKE bills;

-- Right: 270.
-- propolis:repairs RepairDecimalOperand
SELECT sum(amount * CASE WHEN tier = 'gold' THEN 0.85 ELSE 1.25 END) FROM bills;
-- propolis:fires RepairDecimalOperand
SELECT sum(amount * CASE WHEN tier = 'gold' THEN 0.85 ELSE 1.25 END) FROM nothing;
-- Beside a constant, and in a function that runs row by row. Right: (400.5, 400.5, gold400.50), (81.1, 81.1, basic81.10).
-- propolis:fires RepairDecimalOperand
SELECT round(small + small, 1), greatest(amount, small + small), concat(tier, small + small) FROM bills;
-- Nested, so that Hive gives up a way at each level. Right: 200, 40.55 twice, NULL.
-- propolis:fires RepairDecimalOperand
SELECT if(tier > 'c', if(tier > 'b', if(tier > 'a', CAST(amount AS DECIMAL(10,2)), small), small), small) FROM bills ORDER BY 1;
-- In a filter, beside a random value. Right: gold.
-- propolis:fires RepairDecimalOperand
SELECT tier FROM bills WHERE amount * (small + small) > 5000 AND rand() < 2;
-- An IF of longs over a full decimal. Right: 0.85 for gold, 40.55 for basic.
-- propolis:fires RepairDecimalOperand
SELECT tier, if(paid, if(tier = 'gold', 0.85, 1.25), small) FROM bills;
-- Right: 100 for gold, 50 for basic.
-- propolis:fires RepairDecimalOperand
CREATE TABLE due AS SELECT tier, amount * if(paid, 0.5, 1.25) AS due FROM bills;
SELECT * FROM due;

-- Without CBO the aggregate computes its own keys and arguments. Right: (200.5, 80100, 400.5), (41.25, 6488, 81.1).
set hive.cbo.enable=false;
-- propolis:fires RepairDecimalOperand
SELECT amount + if(paid, 0.5, 1.25), sum(amount * (small + small)), max(coalesce(small + small, CAST(amount AS DECIMAL(11,2))))
FROM bills GROUP BY amount + if(paid, 0.5, 1.25);
set hive.cbo.enable=true;

-- Longs alone, full decimals alone, and what Hive rebuilds rightly.
-- propolis:skips RepairDecimalOperand
SELECT small * if(paid, 0.5, 1.25), amount * amount, (small + small) / 3, (small + small) % (small - 1), CAST(small + small AS DOUBLE) FROM bills;
