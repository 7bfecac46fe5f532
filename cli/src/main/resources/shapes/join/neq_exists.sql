-- EXISTS with an equality and a <>.

-- query
select count(*) from catalog_sales a where exists (select 1 from catalog_sales b where a.cs_item_sk
  = b.cs_item_sk and a.cs_warehouse_sk <> b.cs_warehouse_sk);

-- reference
select count(*) from catalog_sales a join (select cs_item_sk k, min(cs_warehouse_sk) lo,
  max(cs_warehouse_sk) hi from catalog_sales group by cs_item_sk) b on a.cs_item_sk = k where
  a.cs_warehouse_sk <> lo or a.cs_warehouse_sk <> hi;
