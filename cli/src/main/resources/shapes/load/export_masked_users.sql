-- The users as a text file for a partner, with personal data hashed or masked.

-- setup
CREATE TABLE IF NOT EXISTS o.user_export (user_key string, email_hash string, email_domain string, phone_prefix string,
  level string, city string, tenure_days int) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t' STORED AS TEXTFILE;

-- query
INSERT OVERWRITE TABLE o.user_export
SELECT sha2(user_id, 256) AS user_key, md5(lower(email)) AS email_hash, split(email, '@')[1] AS email_domain,
  concat(substr(phone, 1, 3), '****') AS phone_prefix, level, city, datediff('2026-01-07', reg_date) AS tenure_days
FROM dim_user
WHERE dt = '2026-01-07';
