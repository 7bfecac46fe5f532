-- An aggregate above a join, with many rows to each key.

-- query
select i_product_name, i_brand, sum(inv_quantity_on_hand), count(*) from inventory join item on
  inv_item_sk = i_item_sk group by i_product_name, i_brand;

-- reference
select i_product_name, i_brand, sum(q), sum(n) from (select inv_item_sk, sum(inv_quantity_on_hand)
  q, count(*) n from inventory group by inv_item_sk) v join item on inv_item_sk = i_item_sk group by
  i_product_name, i_brand;
