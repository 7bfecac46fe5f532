-- A delimited column is taken apart, and one part is filtered.

-- query
INSERT OVERWRITE TABLE o.t4 PARTITION (dt = '2026-01-07')
SELECT event_id, split(tags, ',')[0], split(tags, ',')[1], split(tags, ',')[2]
FROM dwd_event
WHERE dt = '2026-01-07' AND split(tags, ',')[0] <> 't0';
