-- One small table: what any statement costs.
-- query
SELECT sum(s_store_sk) FROM store;
