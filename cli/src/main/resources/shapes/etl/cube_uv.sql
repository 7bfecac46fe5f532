-- Views and distinct users, for every combination of three keys.

-- query
INSERT OVERWRITE TABLE o.t5 PARTITION (dt = '2026-01-07')
SELECT nvl(channel, 'all'), nvl(platform, 'all'), nvl(event_type, 'all'), count(*) pv, count(DISTINCT user_id)
  uv
FROM dwd_event
WHERE dt = '2026-01-07'
GROUP BY channel, platform, event_type WITH CUBE;

-- reference
INSERT OVERWRITE TABLE o.t5 PARTITION (dt = '2026-01-07')
SELECT nvl(channel, 'all'), nvl(platform, 'all'), nvl(event_type, 'all'), sum(n), count(user_id)
FROM (SELECT channel, platform, event_type, user_id, grouping__id g, count(*) n FROM dwd_event WHERE dt =
  '2026-01-07' GROUP BY channel, platform, event_type, user_id GROUPING SETS ((channel, platform, event_type,
  user_id), (channel, platform, user_id), (channel, event_type, user_id), (platform, event_type, user_id),
  (channel, user_id), (platform, user_id), (event_type, user_id), (user_id))) t
GROUP BY channel, platform, event_type, g;
