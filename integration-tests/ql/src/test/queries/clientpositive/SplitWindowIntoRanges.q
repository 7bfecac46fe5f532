--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
set propolis.force=true;
set propolis.rules.disabled=all;
set propolis.rules.enabled=operator;
set mapreduce.job.reduces=4;

-- propolis:fires SplitWindowIntoRanges
EXPLAIN VECTORIZATION ONLY SUMMARY SELECT id, rank() OVER (ORDER BY v) FROM a;

-- NULLs, ties, and a union before the window.
-- propolis:fires SplitWindowIntoRanges
SELECT k, rank() OVER w, percent_rank() OVER w, cume_dist() OVER w, count(v) OVER w, sum(v) OVER w, max(CAST(v AS STRING)) OVER w
FROM (SELECT k, v FROM a UNION ALL SELECT k, v FROM b) u WINDOW w AS (ORDER BY k DESC);
-- propolis:fires SplitWindowIntoRanges
SELECT id, row_number() OVER w, ntile(2) OVER w, avg(v) OVER (PARTITION BY k = 3 ORDER BY id ROWS UNBOUNDED PRECEDING) FROM a WINDOW w AS (PARTITION BY k = 3 ORDER BY id);
-- propolis:fires SplitWindowIntoRanges
SELECT id, rank() OVER (ORDER BY v) FROM e;

-- Many rows of several tasks, after a grouping and under a write. Right: 5000 numbers, each once.
CREATE TABLE numbered STORED AS ORC AS
SELECT i, row_number() OVER (ORDER BY n, i DESC) r, sum(i) OVER (ORDER BY n, i DESC) total
FROM (SELECT i, count(*) n FROM (SELECT posexplode(split(space(4999), ' ')) AS (i, s)) t GROUP BY i) g;
SELECT count(DISTINCT r), max(r + i), min(r + i), sum(if(2 * total = (4999 + i) * r, 1, 0)) FROM numbered;
