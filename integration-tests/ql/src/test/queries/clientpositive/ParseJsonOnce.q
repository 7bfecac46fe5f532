--! qt:dataset:a
-- SORT_QUERY_RESULTS
-- Fuzzer shape: JSON_FIELDS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=ParseJsonOnce;
set propolis.force=true;
set hive.exec.check.crossproducts=false;

CREATE TABLE logs (id INT, line STRING) STORED AS ORC;
INSERT INTO logs VALUES
  (1, '{"a":1,"b":"x","c":{"a":2.50}}'), (2, '{"a":null,"b":[1,[2]],"c":[{"a":1},{"a":2}]}'),
  (3, '[{"a":1}]'), (4, '{"a":'), (5, ''), (6, NULL), (7, 'null'), (8, '{"a":"y","a":"z"} tail'), (9, '[{"a":1}]');
set hive.fetch.task.conversion=none;

-- The paths from the root or an array keep their own parse, which gives a list.
-- propolis:fires ParseJsonOnce
SELECT id, get_json_object(line, '$[0].a'), get_json_object(line, '$'), get_json_object(line, '$.a'),
  get_json_object(line, '$.b'), get_json_object(line, '$.b[1][0]'), get_json_object(line, '$.c.a')
FROM logs;
-- In a filter and a key, and on a document inside another.
-- propolis:fires ParseJsonOnce
SELECT get_json_object(line, '$.a'), max(get_json_object(get_json_object(line, '$.c'), '$.a')),
  count(get_json_object(get_json_object(line, '$.c'), '$.b'))
FROM logs WHERE get_json_object(line, '$.b') IS NOT NULL GROUP BY get_json_object(line, '$.a');

-- The clauses of a multi-insert share the parse too.
CREATE TABLE fields (v STRING) PARTITIONED BY (f STRING) STORED AS ORC;
-- propolis:fires ParseJsonOnce
FROM logs
INSERT INTO fields PARTITION (f = 'a') SELECT get_json_object(line, '$.a') WHERE id < 3
INSERT INTO fields PARTITION (f = 'b') SELECT get_json_object(line, '$.b') WHERE id < 3;
SELECT * FROM fields;
