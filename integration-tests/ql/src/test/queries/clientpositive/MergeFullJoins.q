--! qt:dataset:a,b,e,events,typed
-- SORT_QUERY_RESULTS
-- Fuzzer shape: FULL_JOIN_CHAIN
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=MergeFullJoins;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

-- Each NULL key stays a row of its own, and the count of an input without the key is NULL.
-- propolis:fires MergeFullJoins
SELECT coalesce(x.k, y.k, z.k), x.*, y.*, z.*
FROM (SELECT k, sum(v) s, count(v) n FROM a GROUP BY k) x
FULL JOIN (SELECT k, count(*) n, 'b' tag FROM b GROUP BY k) y ON x.k = y.k
FULL JOIN (SELECT k, min(s) s, avg(price) p FROM typed GROUP BY k) z ON coalesce(x.k, y.k) = z.k;
-- Two keys, an empty input, and inputs that stay as they are.
-- propolis:fires MergeFullJoins
SELECT * FROM (SELECT k, v, count(*) n FROM a GROUP BY k, v HAVING max(id) > 1) x
FULL JOIN (SELECT DISTINCT v, k FROM b) y ON x.k = y.k AND y.v = x.v
FULL JOIN (SELECT k, v, count(DISTINCT id) n, sum(id) s FROM e GROUP BY k, v) z
ON nvl(y.v, x.v) = z.v AND z.k = coalesce(x.k, y.k);
-- propolis:fires MergeFullJoins
SELECT * FROM (SELECT u, count(*) n FROM events WHERE kind = 'pay' GROUP BY u) x
FULL JOIN (SELECT u, n FROM (SELECT u, n, row_number() OVER (PARTITION BY u ORDER BY n) r FROM events) t WHERE r = 1) y
ON x.u = y.u;
-- The second join takes its key from one input only, so it stays.
-- propolis:fires MergeFullJoins
SELECT * FROM (SELECT k, sum(v) s FROM a WHERE k > 1 GROUP BY k) x
FULL JOIN (SELECT k, count(*) n FROM b GROUP BY k) y ON x.k = y.k
FULL JOIN (SELECT k, max(id) m FROM typed GROUP BY k) z ON x.k = z.k;
