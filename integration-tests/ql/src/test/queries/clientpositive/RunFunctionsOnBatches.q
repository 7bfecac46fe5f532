-- SORT_QUERY_RESULTS
-- Fuzzer shape: JSON_FIELDS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=operator;
set propolis.force=true;
set hive.fetch.task.conversion=none;
set hive.stats.column.autogather=false;

CREATE TABLE logs (id INT, line STRING, seen STRING, tags STRING) STORED AS ORC;
INSERT INTO logs VALUES
  (1, '{"a":1,"b":"x","c":{"a":2.50}}', '2024-03-10 02:30:00', 'a,b,c'),
  (2, '{"a":null,"b":[1,[2]],"c":[{"a":1},{"a":2}]}', '2024-11-03 01:30:00.25', 'k:1,l:22,'),
  (3, '[{"a":1}]', '2024-02-29', ''), (4, '{"a":', '2023-02-29', ',,'), (5, '', '2024-1-5', 'é,7'), (6, NULL, NULL, NULL),
  (7, 'null', '9999-12-31', 'a'), (8, '{"a":"y","a":"z"} tail', '2024-07-01 12:00:00', 'a,12'), (9, '[{"a":1}]', 'never', 'b');

-- propolis:fires RunFunctionsOnBatches
EXPLAIN VECTORIZATION ONLY EXPRESSION SELECT to_date(get_json_object(line, '$.b')) FROM logs WHERE get_json_object(line, '$.a') = '1';

-- propolis:fires RunFunctionsOnBatches
SELECT id, get_json_object(line, '$[0].a'), get_json_object(line, '$'), get_json_object(line, '$.a'), get_json_object(line, '$.b'),
  get_json_object(line, '$.b[1][0]'), get_json_object(line, '$.c'), get_json_object(line, '$.c.a'), get_json_object(line, '$.c[*].a')
FROM logs;
-- In a filter and a key, on a document inside another, and in a reducer.
-- propolis:fires RunFunctionsOnBatches
SELECT get_json_object(line, '$.a'), concat_ws('/', max(get_json_object(get_json_object(line, '$.c'), '$.a')), max(tags)),
  count(get_json_object(get_json_object(line, '$.c'), '$.b'))
FROM logs WHERE get_json_object(line, '$.b') IS NOT NULL GROUP BY get_json_object(line, '$.a');

-- propolis:fires RunFunctionsOnBatches
SELECT id, split(tags, ','), split(tags, '[,:]')[1], str_to_map(tags), regexp_extract(tags, '([0-9]+)'), regexp_replace(tags, ',+', '|'),
  concat(id, '-', tags), lpad(id, 3, '0'), substr(tags, id % 3, 2), CASE WHEN id < 3 THEN md5(tags) ELSE replace(tags, ',', '') END
FROM logs;

-- The clocks skip the first time, and repeat the second.
set hive.local.time.zone=America/Los_Angeles;
-- propolis:fires RunFunctionsOnBatches
SELECT id, date_format(seen, 'yyyy-MM-dd HH:mm'), unix_timestamp(seen), from_unixtime(unix_timestamp(seen, 'yyyy-MM-dd'), 'yyyyMMdd HH'),
  to_date(seen), datediff(seen, '2024-01-01'), date_add(seen, -id), last_day(seen), CAST(seen AS TIMESTAMP), from_utc_timestamp(seen, 'Asia/Kolkata')
FROM logs;
set hive.local.time.zone=Asia/Shanghai;
set hive.datetime.formatter=SIMPLE;
-- propolis:fires RunFunctionsOnBatches
SELECT id, date_format(seen, 'yyyy-MM u'), unix_timestamp(seen), unix_timestamp(seen, 'yyyy-MM-dd'), from_unixtime(id) FROM logs;

-- In the keys and the further condition of a join.
-- propolis:fires RunFunctionsOnBatches
SELECT x.id, y.id FROM logs x LEFT JOIN logs y ON split(x.tags, ',')[0] = split(y.tags, ',')[0] AND datediff(x.seen, y.seen) > 0;
set hive.auto.convert.join=true;
-- propolis:fires RunFunctionsOnBatches
SELECT x.id, y.id FROM logs x LEFT JOIN logs y ON split(x.tags, ',')[0] = split(y.tags, ',')[0] AND datediff(x.seen, y.seen) > 0;

-- The clauses of a multi-insert share the parse too.
CREATE TABLE fields (v STRING) PARTITIONED BY (f STRING) STORED AS ORC;
-- propolis:fires RunFunctionsOnBatches
FROM logs
INSERT INTO fields PARTITION (f = 'a') SELECT get_json_object(line, '$.a') WHERE id < 3
INSERT INTO fields PARTITION (f = 'b') SELECT get_json_object(line, '$.b') WHERE id < 3;
SELECT * FROM fields;
