-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.rules.disabled=all;
set propolis.rules.enabled=repair;

CREATE TABLE coded (id INT, c CHAR(5), s STRING) STORED AS ORC;
INSERT INTO coded VALUES (1, '300', '300'), (2, '300', '300 '), (3, 'a b', NULL), (4, NULL, ''), (5, 'abcde', 'x');
CREATE TABLE uncoded LIKE coded;

-- Right: 300|, 3 and 300|, twice; true for 1 and false for 2.
-- propolis:repairs RepairCharToString
SELECT id, concat(CAST(c AS STRING), '|'), length(CAST(c AS STRING)), concat(CAST(c AS VARCHAR(9)), '|'), c = s FROM coded WHERE c = '300';
-- propolis:fires RepairCharToString
SELECT CAST(c AS STRING) FROM uncoded WHERE c = '300';

-- Only one branch of a union has the constant. Right: (300, 3).
-- propolis:repairs RepairCharToString
SELECT v, count(*) FROM (
  SELECT CAST(CAST(s AS CHAR(5)) AS STRING) v FROM coded WHERE s = '300' UNION ALL SELECT CAST(c AS STRING) FROM coded WHERE id < 3) u GROUP BY v;

-- A cast that cuts, a string that ends in a blank, and a constant that fills its type. Right: a |, 300 | and abcde.
-- propolis:skips RepairCharToString
SELECT concat(CAST(c AS VARCHAR(2)), '|') FROM coded WHERE c = 'a b';
-- propolis:skips RepairCharToString
SELECT concat(CAST(s AS VARCHAR(9)), '|') FROM coded WHERE s = '300 ';
-- propolis:skips RepairCharToString
SELECT CAST(c AS STRING) FROM coded WHERE c = 'abcde';
