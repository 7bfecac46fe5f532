--! qt:dataset:a,b
-- SORT_QUERY_RESULTS
set hive.exec.pre.hooks=org.apache.hadoop.hive.ql.hooks.EnforceReadOnlyTables;
set propolis.force=true;
set hive.exec.check.crossproducts=false;
set hive.auto.convert.join=true;

CREATE TABLE big STORED AS ORC AS SELECT * FROM a;
ALTER TABLE big UPDATE STATISTICS SET ('numRows' = '10000000', 'rawDataSize' = '1000000000');

-- Each branch of the split join broadcasts the same scan, and one of them a constant key.
-- propolis:fires NamelessShuffleKey
SELECT big.id, x.c FROM big FULL JOIN (SELECT k, v, 1 c FROM b) x ON big.k = x.k OR big.v = x.v OR big.id = x.c;

DROP TABLE big;
