-- A join on BETWEEN, which Hive runs as a cross product.

-- query
select count(*), sum(s.ws_quantity) from web_sales s join (select p_promo_sk, p_start_date_sk lo,
  p_start_date_sk + 7 hi from promotion) p on s.ws_sold_date_sk between p.lo and p.hi;

-- reference
select count(*), sum(s.ws_quantity) from web_sales s join (select p_promo_sk, p_start_date_sk lo,
  p_start_date_sk + 7 hi, floor(p_start_date_sk/8)+o b from promotion lateral view
  explode(array(0,1)) e as o) p on floor(s.ws_sold_date_sk/8)=p.b and s.ws_sold_date_sk between p.lo
  and p.hi;
