package io.propolis.cli.fuzz;

import io.propolis.cli.fuzz.form.Fetch;
import io.propolis.cli.fuzz.judge.Trial;
import io.propolis.cli.fuzz.sql.Expr.Literal;
import io.propolis.cli.fuzz.sql.Item;
import io.propolis.cli.fuzz.sql.Query;
import io.propolis.cli.fuzz.sql.Select;
import io.propolis.cli.fuzz.sql.Source.Scan;
import io.propolis.cli.fuzz.sql.Storage;
import io.propolis.cli.fuzz.sql.Table;
import io.propolis.cli.fuzz.sql.Type;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** A table and a query small enough to reason about. */
public final class Samples {
  private Samples() {}

  /** Returns a table whose rows are (id, k) = (0, first key), (1, second key) and so on. */
  public static Table table(boolean portable, int... keys) {
    return new Table(
        "t",
        List.of(new Table.Column("id", Type.INT, true), new Table.Column("k", Type.INT, portable)),
        Storage.TEXT,
        Set.of(),
        IntStream.range(0, keys.length)
            .mapToObj(id -> List.of(Literal.of(id), Literal.of(keys[id])))
            .toList());
  }

  /** Returns {@code SELECT k FROM t} under the rules Rewrite and Repair. */
  public static Trial selectKeys(Table table) {
    Scan scan = table.scan("a");
    Query query = Select.of(List.of(new Item(scan.columns().get(1), "c")), scan);
    return new Trial(query, Fetch.PLAIN, List.of(table), Set.of(), List.of("Rewrite", "Repair"));
  }
}
