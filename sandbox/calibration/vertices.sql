-- Four more vertices, on next to no rows.
-- query
SELECT sum(s_store_sk) FROM store, warehouse, reason, ship_mode, income_band
WHERE s_store_sk = w_warehouse_sk AND s_store_sk = r_reason_sk AND s_store_sk = sm_ship_mode_sk
  AND s_store_sk = ib_income_band_sk;
