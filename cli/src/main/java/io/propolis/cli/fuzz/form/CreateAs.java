package io.propolis.cli.fuzz.form;

import io.propolis.cli.fuzz.sql.Query;
import io.propolis.cli.fuzz.sql.Storage;
import java.util.List;
import java.util.stream.Stream;

/** CREATE TABLE AS SELECT, which takes its columns' names and types from the plan. */
public record CreateAs(Storage storage, Fetch select) implements Form {
  @Override
  public String label() {
    return "CREATE TABLE AS";
  }

  @Override
  public Steps steps(Query query, int run) {
    return new Steps(
        List.of(),
        List.of(
            "CREATE TABLE %s %s AS\n%s"
                .formatted(Target.NAME, storage.clause(), select.text(query))),
        List.of(Target.rows("*"), Target.folders(Target.NAME)),
        List.of(Target.DROP));
  }

  @Override
  public boolean fits(Query query) {
    return Target.holds(storage, query);
  }

  @Override
  public boolean isTransactional() {
    return storage.isTransactional();
  }

  @Override
  public Stream<Form> simpler() {
    return Stream.of(select, new CreateAs(Storage.TEXT, select));
  }
}
