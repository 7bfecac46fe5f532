--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
-- Fuzzer shape: NESTED_FIELDS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=ExtractFieldsEarly;

CREATE TABLE feed STORED AS ORC AS
SELECT id, CASE WHEN id <> 5 THEN named_struct('k', k, 'v', v, 'geo', named_struct('cc', CAST(v AS STRING))) END rec,
  CASE WHEN id <> 2 THEN map(if(id = 1, 'x', 'y'), named_struct('n', v)) END tags
FROM a;

-- NULL structs, NULL maps and missing keys, through a window and its filter.
-- propolis:fires ExtractFieldsEarly
SELECT id, rec.geo.cc, rec.geo, tags['y'].n FROM (SELECT *, row_number() OVER (PARTITION BY rec.k ORDER BY id DESC) n FROM feed) t WHERE n = 1 OR rec.v = 10;
-- propolis:fires ExtractFieldsEarly
SELECT id, sum(rec.v) OVER (ORDER BY tags['y'].n, id), lag(rec.v) OVER (ORDER BY id) FROM feed;

-- Each side of a join, padded too, and fields in its condition.
-- propolis:fires ExtractFieldsEarly
SELECT b.id, coalesce(f.rec.v, -1), f.tags['x'] FROM b LEFT JOIN feed f ON f.rec.k = b.k AND f.rec.v <= b.v;
-- propolis:fires ExtractFieldsEarly
SELECT f.rec.v, g.rec.geo.cc FROM feed f FULL JOIN feed g ON f.id = g.id + 2 WHERE f.rec.k IS NULL OR g.rec.v > 10;
-- propolis:fires ExtractFieldsEarly
SELECT f.rec.v FROM feed f WHERE EXISTS (SELECT 1 FROM b WHERE b.k = f.id);

-- The rule for the latest row then sees plain columns.
set propolis.rules.enabled=ExtractFieldsEarly,ReplaceTopRowWithAggregate;
set propolis.force=true;
-- propolis:fires ExtractFieldsEarly, ReplaceTopRowWithAggregate
SELECT rec.k, rec.v FROM (SELECT *, row_number() OVER (PARTITION BY rec.k ORDER BY id DESC) n FROM feed) t WHERE n = 1;

-- Under a write.
set propolis.rules.enabled=ExtractFieldsEarly;
CREATE TABLE flat (id INT, cc STRING, n INT) STORED AS ORC;
-- propolis:fires ExtractFieldsEarly
INSERT INTO flat SELECT b.id, f.rec.geo.cc, f.tags['y'].n FROM b LEFT JOIN feed f ON f.id = b.id + 2;
SELECT * FROM flat;
