-- Leads, matched by e-mail or phone.

-- query
INSERT OVERWRITE TABLE o.t2 PARTITION (dt = '2026-01-07')
SELECT l.lead_id, u.user_id
FROM crm_lead l
LEFT JOIN (SELECT * FROM dim_user WHERE dt = '2026-01-07') u ON l.email = u.email OR l.phone = u.phone;
