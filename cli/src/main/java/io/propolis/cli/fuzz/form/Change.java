package io.propolis.cli.fuzz.form;

import static java.util.stream.Collectors.joining;

import io.propolis.cli.fuzz.sql.Dialect;
import io.propolis.cli.fuzz.sql.Expr;
import io.propolis.cli.fuzz.sql.Expr.Ref;
import io.propolis.cli.fuzz.sql.Item;
import io.propolis.cli.fuzz.sql.Query;
import io.propolis.cli.fuzz.sql.Select;
import io.propolis.cli.fuzz.sql.Source.Scan;
import io.propolis.cli.fuzz.sql.Storage;
import io.propolis.cli.fuzz.sql.Table;
import io.propolis.cli.fuzz.sql.Type;
import java.util.List;
import java.util.stream.Stream;

/**
 * An UPDATE or DELETE of the rows whose ids a query over one table selects. Neither statement takes
 * an alias, so it works on a copy of the table that is named as the alias is.
 */
public enum Change implements Form {
  UPDATE,
  DELETE;

  @Override
  public String label() {
    return name();
  }

  @Override
  public Steps steps(Query query, int run) {
    Select select = (Select) query;
    Scan scan = (Scan) select.from();
    String copy = scan.alias();
    String columns =
        Stream.concat(
                Stream.of(Table.ID),
                select
                    .descendants(Ref.class)
                    .filter(column -> column.alias().equals(copy))
                    .map(Ref::name))
            .distinct()
            .collect(joining(", "));
    String statement =
        this == UPDATE ? "UPDATE " + copy + " SET changed = 1" : "DELETE FROM " + copy;
    String changedIds =
        this == UPDATE
            ? "SELECT id FROM " + copy + " WHERE changed = 1"
            : "SELECT id FROM (SELECT id FROM %s UNION ALL SELECT id FROM %s) u GROUP BY id HAVING count(*) <> 2"
                .formatted(scan.table(), copy);
    return new Steps(
        List.of(
            "CREATE TABLE %s %s AS SELECT %s, 0 AS changed FROM %s"
                .formatted(copy, Storage.ACID.clause(), columns, scan.table())),
        List.of(statement + "\nWHERE " + select.where().sql(Dialect.HIVE)),
        List.of(new Probe(Probe.Aspect.ROWS, changedIds), Target.folders(copy)),
        List.of("DROP TABLE IF EXISTS " + copy));
  }

  @Override
  public boolean fits(Query query) {
    return query instanceof Select select
        && select.from() instanceof Scan scan
        && select.equals(selection(scan, select.where()))
        && select.descendants(Ref.class).allMatch(column -> Storage.ACID.holds(column.type()))
        && query.withClause(Dialect.HIVE).isEmpty();
  }

  /** Returns the one kind of query that fits. */
  public static Select selection(Scan scan, Expr condition) {
    Item id = new Item(new Ref(scan.alias(), Table.ID, Type.INT), Table.ID);
    return Select.of(List.of(id), scan).withWhere(condition);
  }

  @Override
  public boolean isTransactional() {
    return true;
  }

  @Override
  public Stream<Form> simpler() {
    return Stream.of(Fetch.PLAIN);
  }
}
