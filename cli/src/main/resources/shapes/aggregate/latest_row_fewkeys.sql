-- row_number() = 1 with few keys and many rows to each.

-- query
select count(*), sum(inv_quantity_on_hand) from (select inv_quantity_on_hand, row_number() over
  (partition by inv_item_sk order by inv_date_sk desc, inv_warehouse_sk desc) rn from inventory) t
  where rn = 1;

-- reference
select count(*), sum(m.col3) from (select inv_item_sk, max(struct(inv_date_sk, inv_warehouse_sk,
  inv_quantity_on_hand)) m from inventory group by inv_item_sk) t;
