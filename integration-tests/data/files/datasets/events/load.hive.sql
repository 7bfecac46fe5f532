-- Daily string partitions, with repeated rows and NULLs.
CREATE TABLE events (u STRING, kind STRING, n INT) PARTITIONED BY (dt STRING) STORED AS ORC;

INSERT INTO events PARTITION (dt) VALUES
  ('ann', 'view', 1, '2026-01-01'), ('ann', 'view', 1, '2026-01-01'), ('bo', 'pay', 2, '2026-01-01'),
  (NULL, 'view', 3, '2026-01-01'), ('ann', 'pay', 4, '2026-01-02'), ('cy', NULL, NULL, '2026-01-02'),
  ('ann', 'view', 4, '2026-01-04'), ('bo', 'view', 2, '2026-01-04'), (NULL, NULL, 5, 'unknown');
