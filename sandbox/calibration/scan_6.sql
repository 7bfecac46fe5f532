-- A scan of six.
-- query
SELECT sum(ss_item_sk), sum(ss_customer_sk), sum(ss_quantity), sum(ss_store_sk), sum(ss_net_paid),
  sum(ss_list_price) FROM store_sales;
