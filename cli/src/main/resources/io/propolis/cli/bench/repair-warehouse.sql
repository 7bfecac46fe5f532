-- A million rows of ordinary values, on which no repair has anything to correct.
CREATE TABLE readings STORED AS ORC AS
SELECT id, id % 100 few, id % 200000 many, id * 7919L big, CAST(id % 9 + 1 AS DECIMAL(3,0)) parts,
  id % 9973 / 13.0D d, id % 991 / 7.0D e, CAST(id % 997 / 4 AS FLOAT) f,
  CAST(id % 99991 / 100 AS DECIMAL(7,2)) price, CAST(id / 7 AS DECIMAL(38,10)) wide,
  concat('ref ', id % 10, ' paid by customer ', id % 70000) note, CAST(id % 9973 / 4 AS STRING) amount,
  CAST(date_add('2020-01-01', id % 900) AS STRING) sent, array(id, id % 7) pair
FROM (
  SELECT x.i * 1000 + y.i id
  FROM (SELECT posexplode(split(space(999), ' ')) AS (i, s)) x
  CROSS JOIN (SELECT posexplode(split(space(999), ' ')) AS (i, s)) y) numbers;
