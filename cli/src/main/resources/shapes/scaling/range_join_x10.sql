-- range_join with ten times the rows on both sides, so a hundred times the pairs.

-- setup
create table range_sales stored as orc as select ws_sold_date_sk + n * 3000 ws_sold_date_sk,
  ws_quantity from web_sales lateral view explode(array(0, 1, 2, 3, 4, 5, 6, 7, 8, 9)) copies as n;
create table range_promotions stored as orc as select p_start_date_sk + n * 3000 p_start_date_sk
  from promotion lateral view explode(array(0, 1, 2, 3, 4, 5, 6, 7, 8, 9)) copies as n;

-- query
select count(*), sum(s.ws_quantity) from range_sales s join (select p_start_date_sk lo,
  p_start_date_sk + 7 hi from range_promotions) p on s.ws_sold_date_sk between p.lo and p.hi;

-- reference
select count(*), sum(s.ws_quantity) from range_sales s join (select p_start_date_sk lo,
  p_start_date_sk + 7 hi, floor(p_start_date_sk / 8) + o b from range_promotions lateral view
  explode(array(0, 1)) e as o) p on floor(s.ws_sold_date_sk / 8) = p.b and s.ws_sold_date_sk between
  p.lo and p.hi;
