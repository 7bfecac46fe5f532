-- Four dimensions with mild filters.

-- query
SELECT i_category, d_qoy, p_channel_dmail, sum(ss_ext_sales_price), sum(ss_net_profit)
FROM store_sales
JOIN date_dim ON ss_sold_date_sk = d_date_sk
JOIN item ON ss_item_sk = i_item_sk
JOIN promotion ON ss_promo_sk = p_promo_sk
JOIN household_demographics ON ss_hdemo_sk = hd_demo_sk
WHERE d_year BETWEEN 1999 AND 2001 AND i_category IN ('Books', 'Home', 'Music', 'Sports')
  AND p_channel_email = 'N' AND hd_vehicle_count > 0
GROUP BY i_category, d_qoy, p_channel_dmail;
