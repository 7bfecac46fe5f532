-- The same, and a short JSON document.
-- query
SELECT sum(length(get_json_object(concat('{"a":', cast(ss_ticket_number AS STRING), ',"b":"text"}'), '$.a'))) FROM store_sales;
