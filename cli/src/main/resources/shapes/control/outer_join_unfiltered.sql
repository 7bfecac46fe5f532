-- An inner join above a left join that filters nothing.

-- query
select d_year, count(*), sum(wr_return_quantity) from web_sales left join web_returns on ws_item_sk
  = wr_item_sk and ws_order_number = wr_order_number join date_dim on ws_sold_date_sk = d_date_sk
  group by d_year;
