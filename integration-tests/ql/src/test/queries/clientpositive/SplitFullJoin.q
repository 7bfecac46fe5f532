--! qt:dataset:a,b,e,events,typed,large
-- SORT_QUERY_RESULTS
set propolis.rules.disabled=all;
set propolis.rules.enabled=SplitFullJoin;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

set hive.auto.convert.join=true;

-- propolis:fires SplitFullJoin
EXPLAIN CBO SELECT a.v, b.v FROM a FULL JOIN b ON a.k = b.k;

-- Repeated and NULL keys on both sides, the small input on either side, and further conjuncts.
-- propolis:fires SplitFullJoin
SELECT * FROM a FULL JOIN b ON a.k = b.k;
-- propolis:fires SplitFullJoin
SELECT * FROM b FULL JOIN a ON a.k = b.k AND a.v > b.v AND b.id < 4;
-- propolis:fires SplitFullJoin
SELECT * FROM events o FULL JOIN (SELECT u, n FROM events WHERE dt = '2026-01-01') d ON o.u = d.u AND o.n > 1;
-- propolis:fires SplitFullJoin
SELECT * FROM a FULL JOIN e ON a.k = e.k;

-- propolis:declines SplitFullJoin other rows a second time
EXPLAIN CBO SELECT * FROM a FULL JOIN (SELECT * FROM b WHERE rand() < 0.5) x ON a.k = x.k;
-- propolis:declines SplitFullJoin null-safe
EXPLAIN CBO SELECT * FROM a FULL JOIN b ON a.k <=> b.k;
-- propolis:declines SplitFullJoin cannot cast NULL
EXPLAIN CBO SELECT t.tags, b.v FROM typed t FULL JOIN b ON t.k = b.k;

-- A write has to shuffle the union, as it shuffled the join.
set propolis.force=false;
CREATE TABLE merged (id INT, v INT) STORED AS ORC;
-- propolis:fires SplitFullJoin
EXPLAIN CBO INSERT OVERWRITE TABLE merged
SELECT coalesce(b.id, l.id), coalesce(b.v, l.v) FROM large l FULL JOIN b ON l.id = b.id;
-- propolis:declines SplitFullJoin too large to broadcast
EXPLAIN CBO SELECT x.v, y.v FROM large x FULL JOIN large y ON x.id = y.k;
-- propolis:declines SplitFullJoin too few rows
EXPLAIN CBO SELECT * FROM a FULL JOIN b ON a.k = b.k;
-- propolis:declines SplitFullJoin reading the inputs again costs too much
EXPLAIN CBO SELECT l.v, b.v FROM (SELECT * FROM large WHERE g = 1 AND v < 20 AND md5(CAST(id AS STRING)) IS NOT NULL) l FULL JOIN b ON l.id = b.id;
