--! qt:dataset:a,b,e
-- SORT_QUERY_RESULTS
set propolis.force=true;
set propolis.rules.disabled=all;
set propolis.rules.enabled=LightenAcidWrite;
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;

CREATE TABLE ledger (id INT, v INT) PARTITIONED BY (k INT) STORED AS ORC TBLPROPERTIES ('transactional' = 'true');
CREATE TABLE journal (id INT, k INT, v INT) STORED AS ORC TBLPROPERTIES ('transactional' = 'true', 'transactional_properties' = 'insert_only');

-- propolis:fires LightenAcidWrite
INSERT INTO ledger SELECT id, v, k FROM a;
-- propolis:fires LightenAcidWrite
INSERT INTO ledger SELECT id, v, k FROM e;
-- propolis:fires LightenAcidWrite
MERGE INTO ledger l USING b ON l.id = b.id + 2 WHEN MATCHED AND l.id = 3 THEN DELETE WHEN MATCHED THEN UPDATE SET v = -1 WHEN NOT MATCHED THEN INSERT VALUES (9, 9, 9);
-- Right: 1 and 2 as they were, -1 for 4 and 5, and the new 9.
SELECT * FROM ledger;
SELECT count(*) FROM ledger;

INSERT INTO journal SELECT * FROM a;
INSERT OVERWRITE TABLE journal SELECT * FROM b;
SELECT * FROM journal;
SHOW TBLPROPERTIES journal ('numRows');
