-- A star of about the size of TPC-DS at scale 10, made of copies of the tables of scale 1 (model-written).

CREATE TABLE date_dim STORED AS ORC AS SELECT * FROM tpcds.date_dim;
CREATE TABLE store STORED AS ORC AS SELECT * FROM tpcds.store;
CREATE TABLE household_demographics STORED AS ORC AS SELECT * FROM tpcds.household_demographics;
CREATE TABLE promotion STORED AS ORC AS SELECT * FROM tpcds.promotion;

CREATE TABLE item STORED AS ORC AS
SELECT i_item_sk + n * 18000 i_item_sk, i_brand_id, i_brand, i_class, i_category, i_manufact_id, i_manager_id,
  i_current_price
FROM tpcds.item LATERAL VIEW explode(array(0, 1, 2, 3, 4, 5)) copies AS n
ORDER BY i_item_sk;

CREATE TABLE customer STORED AS ORC AS
SELECT c_customer_sk + n * 100000 c_customer_sk, c_first_name, c_last_name, c_preferred_cust_flag, c_birth_month,
  c_birth_year, c_birth_country
FROM tpcds.customer LATERAL VIEW explode(array(0, 1, 2, 3, 4)) copies AS n
ORDER BY c_customer_sk;

-- A file for each copy. One statement would put the copies of a row side by side, and so make runs of equal keys.
CREATE TABLE store_sales (ss_sold_date_sk bigint, ss_item_sk bigint, ss_customer_sk bigint, ss_hdemo_sk bigint,
  ss_store_sk bigint, ss_promo_sk bigint, ss_ticket_number bigint, ss_quantity int, ss_ext_sales_price decimal(7,2),
  ss_net_profit decimal(7,2)) STORED AS ORC;
INSERT INTO store_sales SELECT ss_sold_date_sk, ss_item_sk + 0 * 18000, ss_customer_sk + 0 * 100000, ss_hdemo_sk,
  ss_store_sk, ss_promo_sk, ss_ticket_number + 0 * 240000, ss_quantity, ss_ext_sales_price, ss_net_profit
FROM tpcds.store_sales;
INSERT INTO store_sales SELECT ss_sold_date_sk, ss_item_sk + 1 * 18000, ss_customer_sk + 1 * 100000, ss_hdemo_sk,
  ss_store_sk, ss_promo_sk, ss_ticket_number + 1 * 240000, ss_quantity, ss_ext_sales_price, ss_net_profit
FROM tpcds.store_sales;
INSERT INTO store_sales SELECT ss_sold_date_sk, ss_item_sk + 2 * 18000, ss_customer_sk + 2 * 100000, ss_hdemo_sk,
  ss_store_sk, ss_promo_sk, ss_ticket_number + 2 * 240000, ss_quantity, ss_ext_sales_price, ss_net_profit
FROM tpcds.store_sales;
INSERT INTO store_sales SELECT ss_sold_date_sk, ss_item_sk + 3 * 18000, ss_customer_sk + 3 * 100000, ss_hdemo_sk,
  ss_store_sk, ss_promo_sk, ss_ticket_number + 3 * 240000, ss_quantity, ss_ext_sales_price, ss_net_profit
FROM tpcds.store_sales;
INSERT INTO store_sales SELECT ss_sold_date_sk, ss_item_sk + 4 * 18000, ss_customer_sk + 4 * 100000, ss_hdemo_sk,
  ss_store_sk, ss_promo_sk, ss_ticket_number + 4 * 240000, ss_quantity, ss_ext_sales_price, ss_net_profit
FROM tpcds.store_sales;
INSERT INTO store_sales SELECT ss_sold_date_sk, ss_item_sk + 5 * 18000, ss_customer_sk + 0 * 100000, ss_hdemo_sk,
  ss_store_sk, ss_promo_sk, ss_ticket_number + 5 * 240000, ss_quantity, ss_ext_sales_price, ss_net_profit
FROM tpcds.store_sales;
INSERT INTO store_sales SELECT ss_sold_date_sk, ss_item_sk + 0 * 18000, ss_customer_sk + 1 * 100000, ss_hdemo_sk,
  ss_store_sk, ss_promo_sk, ss_ticket_number + 6 * 240000, ss_quantity, ss_ext_sales_price, ss_net_profit
FROM tpcds.store_sales;
INSERT INTO store_sales SELECT ss_sold_date_sk, ss_item_sk + 1 * 18000, ss_customer_sk + 2 * 100000, ss_hdemo_sk,
  ss_store_sk, ss_promo_sk, ss_ticket_number + 7 * 240000, ss_quantity, ss_ext_sales_price, ss_net_profit
FROM tpcds.store_sales;
INSERT INTO store_sales SELECT ss_sold_date_sk, ss_item_sk + 2 * 18000, ss_customer_sk + 3 * 100000, ss_hdemo_sk,
  ss_store_sk, ss_promo_sk, ss_ticket_number + 8 * 240000, ss_quantity, ss_ext_sales_price, ss_net_profit
FROM tpcds.store_sales;
INSERT INTO store_sales SELECT ss_sold_date_sk, ss_item_sk + 3 * 18000, ss_customer_sk + 4 * 100000, ss_hdemo_sk,
  ss_store_sk, ss_promo_sk, ss_ticket_number + 9 * 240000, ss_quantity, ss_ext_sales_price, ss_net_profit
FROM tpcds.store_sales;
