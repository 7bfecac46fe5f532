-- A CUBE over many rows and few groups.

-- query
select inv_warehouse_sk, i_category, i_class, i_size, sum(inv_quantity_on_hand) from inventory join
  item on inv_item_sk = i_item_sk group by cube(inv_warehouse_sk, i_category, i_class, i_size);

-- reference
select inv_warehouse_sk, i_category, i_class, i_size, sum(q) from (select inv_warehouse_sk,
  inv_item_sk, sum(inv_quantity_on_hand) q from inventory group by inv_warehouse_sk, inv_item_sk) v
  join item on inv_item_sk = i_item_sk group by cube(inv_warehouse_sk, i_category, i_class, i_size);
