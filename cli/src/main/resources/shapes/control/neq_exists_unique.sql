-- EXISTS with an equality and a <>, where each key has one row.

-- query
select count(*) from customer a where exists (select 1 from customer_demographics b where
  a.c_current_cdemo_sk = b.cd_demo_sk and a.c_birth_month <> b.cd_dep_count);
