-- Each user's tags of the last three days that came up more than once, as one sorted string.

-- query
INSERT OVERWRITE TABLE o.t3 PARTITION (dt = '2026-01-07')
SELECT user_id, concat_ws(',', sort_array(collect_list(concat(tag, ':', hits)))), sum(hits)
FROM (
  SELECT user_id, tag, count(*) AS hits
  FROM dwd_event
  LATERAL VIEW explode(split(tags, ',')) t AS tag
  WHERE dt >= '2026-01-05' AND event_type IN ('click', 'cart', 'pay')
  GROUP BY user_id, tag
  HAVING count(*) > 1) x
GROUP BY user_id;
