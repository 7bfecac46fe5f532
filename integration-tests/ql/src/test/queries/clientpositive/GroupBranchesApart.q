--! qt:dataset:a,e
-- SORT_QUERY_RESULTS
set propolis.force=true;
set propolis.rules.disabled=all;
set propolis.rules.enabled=GroupBranchesApart,AggregateInBuckets;

CREATE TABLE one (k INT, n BIGINT) STORED AS ORC;
CREATE TABLE two (k INT, n BIGINT) STORED AS ORC;

-- A NULL key, and groups that one branch lacks.
-- propolis:fires GroupBranchesApart, AggregateInBuckets
FROM a INSERT INTO one SELECT k, count(*) GROUP BY k INSERT INTO two SELECT k, sum(v) WHERE id BETWEEN 2 AND 4 GROUP BY k;
SELECT 1, * FROM one UNION ALL SELECT 2, * FROM two;

-- propolis:fires GroupBranchesApart, AggregateInBuckets
FROM a INSERT OVERWRITE TABLE one SELECT k, count(DISTINCT v) GROUP BY k
INSERT OVERWRITE TABLE two SELECT k, sum(DISTINCT v) GROUP BY k HAVING count(*) > 1;
SELECT 1, * FROM one UNION ALL SELECT 2, * FROM two;

-- Totals of no rows.
-- propolis:fires GroupBranchesApart
FROM e INSERT OVERWRITE TABLE one SELECT max(k), count(*) INSERT OVERWRITE TABLE two SELECT min(k), sum(v) WHERE id > 1;
SELECT 1, * FROM one UNION ALL SELECT 2, * FROM two;
