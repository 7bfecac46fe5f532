--! qt:dataset:a
-- SORT_QUERY_RESULTS
set propolis.force=true;
set propolis.rules.disabled=all;
set propolis.rules.enabled=LightenColumnStatistics;

CREATE TABLE source (k INT, s STRING, c CHAR(6), d DECIMAL(18,3), w DECIMAL(38,10), b BOOLEAN) STORED AS ORC;
INSERT INTO source VALUES
  (1, 'plain text of some length', 'ab', 1.5, 0.1, true),
  (1, 'Grüße aus Köln, 東京 😀', 'äö', -999999999999999.999, 1234567890123456789012345678.0123456789, false),
  (1, NULL, NULL, NULL, NULL, NULL),
  (2, '', '', 0, -7, true),
  (2, 'x', 'abcdef', 1.5, 0.1, true),
  (3, NULL, NULL, NULL, NULL, NULL);

-- Hive plans the statistics of a write without CBO. The sketches must be those of stock Hive.
set hive.cbo.enable=false;
-- propolis:fires LightenColumnStatistics
SELECT max(length(s)), avg(COALESCE(length(s), 0)), count(1), md5(compute_bit_vector_hll(d)), md5(compute_bit_vector_hll(w)),
  count(CASE WHEN b IS TRUE THEN 1 ELSE null END), count(CASE WHEN b IS FALSE THEN 1 ELSE null END) FROM source;
-- propolis:fires LightenColumnStatistics
SELECT k, max(length(c)), avg(COALESCE(length(c), 0)), md5(compute_bit_vector_hll(d)), count(1), md5(compute_bit_vector_hll(w)),
  count(CASE WHEN b IS TRUE THEN 1 ELSE null END), count(CASE WHEN b IS FALSE THEN 1 ELSE null END)
FROM source WHERE s IS NULL OR s <> 'x' GROUP BY k;

set hive.cbo.enable=true;
CREATE TABLE copied (s STRING, c CHAR(6), d DECIMAL(18,3), w DECIMAL(38,10), b BOOLEAN) PARTITIONED BY (k INT) STORED AS ORC;
-- propolis:fires LightenColumnStatistics
INSERT INTO copied SELECT s, c, d, w, b, k FROM source;
-- Right: a mean length of 15, and at most 25.
DESCRIBE FORMATTED copied PARTITION (k = 1) s;
DESCRIBE FORMATTED copied PARTITION (k = 3) s;
DESCRIBE FORMATTED copied PARTITION (k = 1) d;
DESCRIBE FORMATTED copied PARTITION (k = 2) b;
