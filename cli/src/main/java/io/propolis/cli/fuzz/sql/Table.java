package io.propolis.cli.fuzz.sql;

import io.propolis.cli.fuzz.sql.Expr.Literal;
import io.propolis.cli.fuzz.sql.Expr.Ref;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** A table with its rows. */
public record Table(
    String name,
    List<Column> columns,
    Storage storage,
    Set<Trait> traits,
    List<List<Literal>> rows) {
  /** The column that is unique and never NULL in every table. */
  public static final String ID = "id";

  /** The first column, which has duplicates. */
  public static final String KEY = "k";

  /**
   * A stored column.
   *
   * @param portable false if it may hold values on which the engines differ by design: NaN, numbers
   *     that overflow, trailing spaces, characters beyond 16 bits, the NULL of a text partition
   */
  public record Column(String name, Type type, boolean portable) {}

  /** What Hive knows of the table. Without any, it is one file with a row count. */
  public enum Trait {
    /** By the last column. */
    PARTITIONED,
    /** {@link #ID} is declared as a key that the optimizer may rely on. */
    PRIMARY_KEY,
    /** {@link #KEY} is so declared, falsely, and sessions tell Hive to rely on no key. */
    FALSE_KEY,
    COLUMN_STATISTICS,
    /** Not even a row count. */
    NO_STATISTICS,
    /** The name is that of a view of the table. */
    VIEW
  }

  public Source.Scan scan(String alias) {
    return new Source.Scan(
        name,
        alias,
        columns.stream().map(column -> new Ref(alias, column.name(), column.type())).toList());
  }

  public Table withRows(List<List<Literal>> value) {
    return new Table(name, columns, storage, traits, value);
  }

  public Table withTraits(Set<Trait> value) {
    return new Table(name, columns, storage, value, rows);
  }

  public Table withStorage(Storage value) {
    return new Table(name, columns, value, traits, rows);
  }

  /** Keeps the named columns, and those that the table's traits need. */
  public Table withColumns(Set<String> names) {
    List<Integer> kept =
        IntStream.range(0, columns.size())
            .filter(at -> names.contains(columns.get(at).name()) || isStructural(at))
            .boxed()
            .toList();
    return new Table(
        name,
        kept.stream().map(columns::get).toList(),
        storage,
        traits,
        rows.stream().map(row -> kept.stream().map(row::get).toList()).toList());
  }

  private boolean isStructural(int position) {
    return columns.get(position).name().equals(ID)
        || (traits.contains(Trait.FALSE_KEY) && columns.get(position).name().equals(KEY))
        || (traits.contains(Trait.PARTITIONED) && position == columns.size() - 1);
  }
}
