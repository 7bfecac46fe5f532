-- The inner join keeps 50% of the rows.

-- query
select count(*), sum(cr_return_quantity) from catalog_sales left join catalog_returns on cs_item_sk
  = cr_item_sk and cs_order_number = cr_order_number join date_dim on cs_sold_date_sk = d_date_sk
  where d_moy <= 6;
