--! qt:dataset:a,b

-- HIVE-29688: nested subquery with correlation fails to compile
-- right: (1) (2)
-- AWAITING A REPAIR: stock Hive 4.1.0 fails to compile it.
SELECT id FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.k = a.k AND b.v IN (SELECT v FROM a z));
