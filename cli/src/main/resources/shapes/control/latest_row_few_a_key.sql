-- A change log with three or four rows a key, which Hive's own top-n filter handles well.

-- setup
CREATE TABLE IF NOT EXISTS changes STORED AS ORC AS
SELECT p % 150000 id, concat('u', p % 7) u, concat('x', p % 1009) payload, cast(p % 3 AS STRING) upd, p seq
FROM (SELECT posexplode(split(space(499999), ' ')) AS (p, v)) x;

-- query
SELECT count(*), sum(hash(u, payload))
FROM (SELECT *, row_number() OVER (PARTITION BY id ORDER BY upd DESC, seq DESC) rn FROM changes) t
WHERE rn = 1;
