CREATE TABLE a (id INT, k INT, v INT) STORED AS ORC;

-- The insert gathers column statistics.
INSERT INTO a VALUES (1, 1, 10), (2, 1, 20), (3, 2, NULL), (4, NULL, 40), (5, 3, 50);
