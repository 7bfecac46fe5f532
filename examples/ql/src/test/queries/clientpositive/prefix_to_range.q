-- SORT_QUERY_RESULTS

create table cities (name string) stored as orc;
insert into cities values ('Oslo'), ('Osaka'), ('Os'), ('Ottawa'), ('O'), ('oslo'), (null);

-- propolis:fires ConvertPrefixToRange
explain cbo select name from cities where name like 'Os%';

-- propolis:fires ConvertPrefixToRange
select name from cities where name like 'Os%';

-- propolis:declines ConvertPrefixToRange not a plain prefix
select name from cities where name like '%lo';
