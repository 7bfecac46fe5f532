--! qt:dataset:a,b,e,typed
-- SORT_QUERY_RESULTS
-- Fuzzer shape: AGGREGATE_OVER_JOIN
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=PushAggregateBelowJoin;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- Both sides repeat keys, so each is weighted by the other. Integers wrap around as before.
-- propolis:fires PushAggregateBelowJoin
SELECT b.k, count(*), count(n), count(b.v), sum(n), sum(big), sum(price), sum(f), sum(b.v), min(s),
  max(b.v), avg(price), round(stddev_samp(t.id), 6), count(DISTINCT s), sum(DISTINCT b.id)
FROM typed t JOIN b ON t.k = b.k GROUP BY b.k;

-- A padded row counts once, and an argument that is not NULL in it stays above.
-- propolis:fires PushAggregateBelowJoin
SELECT a.id, count(*), count(n), sum(a.v), sum(price), sum(coalesce(n, 1)), max(s)
FROM a LEFT JOIN typed t ON a.k = t.k AND t.id > a.id GROUP BY a.id;
-- propolis:fires PushAggregateBelowJoin
SELECT a.k, count(*), count(a.v), sum(a.v), sum(b.v), sum(one)
FROM a FULL JOIN (SELECT k, v, 1 one FROM b) b ON a.k = b.k GROUP BY a.k;

-- A DISTINCT that Hive then turns into a semi join, whose keys are unique already.
-- propolis:fires PushAggregateBelowJoin
SELECT DISTINCT b.k, b.v FROM a JOIN b ON a.k = b.k;

-- The grand total of nothing.
-- propolis:fires PushAggregateBelowJoin
SELECT count(*), count(a.v), sum(a.v), max(e.v) FROM a JOIN e ON a.k = e.k;

set hive.auto.convert.join=true;
-- A CASE may choose on one side what it sums of the other.
-- propolis:fires PushAggregateBelowJoin
SELECT sum(CASE WHEN b.v = 10 THEN price END), sum(CASE WHEN b.v > 10 THEN n ELSE 0 END),
  count(CASE WHEN b.v IS NULL THEN s ELSE 'other' END), min(CASE WHEN b.id = 3 THEN t.id ELSE b.v END)
FROM typed t JOIN b ON t.k <=> b.k;
-- propolis:fires PushAggregateBelowJoin
SELECT b.v, s, GROUPING__ID, count(*), sum(price) FROM typed t JOIN b ON t.k = b.k
WHERE t.id IN (SELECT id FROM a) GROUP BY ROLLUP (b.v, s);
