set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;

-- A changed plan has stock Hive's lineage. By its own operators, each column here would depend on all that the rule packs into one aggregate.
set propolis.force=true;
set hive.stats.autogather=false;
set hive.stats.column.autogather=false;
CREATE TABLE cdc (id BIGINT, email STRING, city STRING, amount INT, ts STRING, seq BIGINT) STORED AS ORC;
CREATE TABLE latest (id BIGINT, email STRING, city STRING, amount INT) STORED AS ORC;
CREATE TABLE cities (city STRING) PARTITIONED BY (amount INT) STORED AS ORC;
INSERT INTO cdc VALUES (1, 'a@x', 'Ulm', 5, '1', 1), (1, 'a@y', 'Bonn', 6, '2', 2);

set propolis.mode=off;
INSERT INTO latest SELECT id, email, city, amount FROM (SELECT *, row_number() OVER (PARTITION BY id ORDER BY ts DESC, seq DESC) rn FROM cdc) t WHERE rn = 1;
set propolis.mode=on;
-- propolis:fires ReplaceTopRowWithAggregate
INSERT INTO latest SELECT id, email, city, amount FROM (SELECT *, row_number() OVER (PARTITION BY id ORDER BY ts DESC, seq DESC) rn FROM cdc) t WHERE rn = 1;

-- Each clause of a multi-insert, and a created table.
-- propolis:fires ReplaceTopRowWithAggregate
FROM (SELECT id, email, city, amount FROM (SELECT *, row_number() OVER (PARTITION BY id ORDER BY ts DESC, seq DESC) rn FROM cdc) t WHERE rn = 1) top
INSERT INTO latest SELECT id, email, city, amount
INSERT INTO cities PARTITION (amount) SELECT city, amount;
-- propolis:fires ReplaceTopRowWithAggregate
CREATE TABLE copied AS SELECT city, amount FROM (SELECT *, row_number() OVER (PARTITION BY id ORDER BY ts DESC, seq DESC) rn FROM cdc) t WHERE rn = 1;
