-- A column of each kind that aggregates treat differently, with NULLs, a repeated row, and
-- integers whose sums and products overflow.
CREATE TABLE typed (
  id INT, k INT, n INT, big BIGINT, price DECIMAL(7,2), wide DECIMAL(38,2), fine DECIMAL(12,8),
  f DOUBLE, s STRING, tags MAP<STRING,INT>) STORED AS ORC;

INSERT INTO typed
SELECT id, k, n, big, price, price, price / 70, price, s, map('id', id) FROM (
  SELECT inline(array(
    struct(1, 1, 2147483647, 9223372036854775807L, 99999.99, 'x'),
    struct(2, 1, 2147483647, 9223372036854775807L, 99999.99, 'y'),
    struct(3, 1, -2147483647 - 1, 5L, 10000.25, 'x'),
    struct(3, 1, -2147483647 - 1, 5L, 10000.25, 'x'),
    struct(4, 2, CAST(NULL AS INT), CAST(NULL AS BIGINT), CAST(NULL AS DECIMAL(7,2)), CAST(NULL AS STRING)),
    struct(5, 2, 7, 7L, -10000.75, 'y'),
    struct(6, CAST(NULL AS INT), 7, 8L, 20000.25, 'x'),
    struct(7, CAST(NULL AS INT), 3, 8L, 30000.75, CAST(NULL AS STRING)),
    struct(8, 9, CAST(NULL AS INT), CAST(NULL AS BIGINT), CAST(NULL AS DECIMAL(7,2)), 'z')
  )) AS (id, k, n, big, price, s)) v;
