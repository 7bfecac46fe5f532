package io.propolis.cli.fuzz.form;

import io.propolis.cli.fuzz.sql.Dialect;
import io.propolis.cli.fuzz.sql.Query;
import io.propolis.cli.fuzz.sql.Select;

/**
 * The query by itself.
 *
 * @param aliased false to let Hive name the computed columns
 */
public record Fetch(boolean aliased) implements Form {
  public static final Fetch PLAIN = new Fetch(true);

  @Override
  public String label() {
    return "SELECT";
  }

  @Override
  public Steps steps(Query query, int run) {
    return Steps.of(text(query));
  }

  String text(Query query) {
    return (!aliased && query instanceof Select select ? select.withoutAliases() : query)
        .statement(Dialect.HIVE);
  }

  @Override
  public boolean fits(Query query) {
    return Prepared.parameters(query) == 0;
  }

  @Override
  public boolean isWrite() {
    return false;
  }
}
