--! qt:dataset:a,b,e,events
-- SORT_QUERY_RESULTS
-- Fuzzer shape: SNAPSHOT
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=SplitFullJoin;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

set hive.auto.convert.join=true;

-- Repeated and NULL keys on both sides, the small input on either side, and further conjuncts.
-- propolis:fires SplitFullJoin
SELECT * FROM a FULL JOIN b ON a.k = b.k;
-- propolis:fires SplitFullJoin
SELECT * FROM b FULL JOIN a ON a.k = b.k AND a.v > b.v AND b.id < 4;
-- propolis:fires SplitFullJoin
SELECT * FROM events o FULL JOIN (SELECT u, n FROM events WHERE dt = '2026-01-01') d ON o.u = d.u AND o.n > 1;
-- propolis:fires SplitFullJoin
SELECT * FROM a FULL JOIN e ON a.k = e.k;
