-- Four groups, where there is nothing to win.

-- query
SELECT l_returnflag, l_linestatus, count(*), sum(l_quantity), max(l_shipdate)
      FROM lineitem GROUP BY l_returnflag, l_linestatus;
