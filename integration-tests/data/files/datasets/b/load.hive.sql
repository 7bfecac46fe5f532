CREATE TABLE b (id INT, k INT, v INT) STORED AS ORC;

-- The insert gathers column statistics.
INSERT INTO b VALUES (1, 1, 10), (2, 1, NULL), (3, 2, 30), (4, NULL, 40);
