-- Empty, but with the statistics of ten million rows, for the tests of whether a rewrite pays.
CREATE TABLE large (id INT, k INT, g INT, v INT) STORED AS ORC;
ALTER TABLE large UPDATE STATISTICS SET ('numRows' = '10000000');
ALTER TABLE large UPDATE STATISTICS FOR COLUMN id
  SET ('numDVs' = '10000000', 'numNulls' = '0', 'lowValue' = '1', 'highValue' = '10000000');
ALTER TABLE large UPDATE STATISTICS FOR COLUMN k
  SET ('numDVs' = '1000', 'numNulls' = '0', 'lowValue' = '1', 'highValue' = '1000');
ALTER TABLE large UPDATE STATISTICS FOR COLUMN g
  SET ('numDVs' = '2', 'numNulls' = '0', 'lowValue' = '1', 'highValue' = '2');
ALTER TABLE large UPDATE STATISTICS FOR COLUMN v
  SET ('numDVs' = '100', 'numNulls' = '0', 'lowValue' = '1', 'highValue' = '100');
