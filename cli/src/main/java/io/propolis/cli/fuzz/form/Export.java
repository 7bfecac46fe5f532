package io.propolis.cli.fuzz.form;

import io.propolis.cli.fuzz.sql.Dialect;
import io.propolis.cli.fuzz.sql.Query;
import java.util.List;
import java.util.stream.Stream;

/** INSERT OVERWRITE DIRECTORY, into the folder of a text table through which it is read back. */
public record Export() implements Form {
  @Override
  public String label() {
    return "INSERT OVERWRITE DIRECTORY";
  }

  @Override
  public Steps steps(Query query, int run) {
    return new Steps(
        List.of(
            "CREATE TABLE %s (%s)"
                .formatted(Target.NAME, String.join(", ", Target.declarations(query)))),
        List.of(
            query.withClause(Dialect.HIVE)
                + "INSERT OVERWRITE DIRECTORY '%s'\n".formatted(Target.folder(Target.NAME))
                + query.sql(Dialect.HIVE)),
        List.of(Target.rows("*"), Target.folders(Target.NAME)),
        List.of(Target.DROP));
  }

  /** Hive writes a collection to a directory as JSON, which a table does not read. */
  @Override
  public boolean fits(Query query) {
    return query.items().stream().noneMatch(item -> item.value().type().isCollection());
  }

  @Override
  public Stream<Form> simpler() {
    return Stream.of(Fetch.PLAIN);
  }
}
