package io.propolis.cli.fuzz.generate;

import io.propolis.cli.fuzz.sql.Expr.Literal;
import io.propolis.cli.fuzz.sql.Storage;
import io.propolis.cli.fuzz.sql.Table;
import io.propolis.cli.fuzz.sql.Table.Column;
import io.propolis.cli.fuzz.sql.Table.Trait;
import io.propolis.cli.fuzz.sql.Type;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Generates small tables full of NULLs and duplicates. Those of one schema have the same few types,
 * so that a rare type meets itself in a join.
 */
public final class Schemas {
  private static final String PARTITION = "p";

  /** Types that are telling together. A schema has a few of these groups. */
  private static final List<List<Type>> TYPE_GROUPS =
      List.of(
          List.of(Type.BIGINT, Type.WIDE_DECIMAL),
          List.of(Type.SMALLINT, Type.BIGINT),
          List.of(Type.DECIMAL, Type.DOUBLE),
          List.of(Type.CHAR, Type.VARCHAR),
          List.of(Type.DATE, Type.TIMESTAMP),
          List.of(Type.BOOLEAN, Type.ZONED),
          List.of(Type.BINARY, Type.BINARY_ARRAY),
          List.of(Type.INT_ARRAY, Type.STRING_ARRAY),
          List.of(Type.MAP, Type.STRUCT));

  private final Dice dice;
  private List<Type> types = List.of();
  private int extremeChance;

  public Schemas(Dice dice) {
    this.dice = dice;
  }

  /** Returns three tables with rows, then an empty one. */
  public List<Table> next() {
    // DuckDB cannot rule on extreme values, so most schemas have none.
    extremeChance = dice.oneOf(0, 0, 0, 30, 70);
    types =
        Stream.concat(
                Stream.of(Type.STRING), dice.sample(TYPE_GROUPS, 4).stream().flatMap(List::stream))
            .distinct()
            .toList();
    return List.of(
        table("ta", dice.between(8, 14), 1),
        table("tb", dice.between(6, 12), 2),
        table("tc", dice.between(1, 7), 3),
        table("te", 0, 4));
  }

  private Table table(String name, int rowCount, int number) {
    Storage storage = storage();
    Set<Trait> traits = traits();
    List<Column> columns = new ArrayList<>();
    columns.add(new Column(Table.KEY, Type.INT, true));
    columns.add(new Column("j", Type.INT, true));
    columns.add(new Column(Table.ID, Type.INT, true));
    columns.add(column("v", Type.INT));
    for (Type type : types) {
      if (storage.holds(type)) {
        columns.add(column(type.name().toLowerCase(Locale.ROOT) + "1", type));
      }
    }
    // Hive reads the NULL of a text partition now as NULL, now as the name of its folder.
    boolean text = dice.percent(40);
    columns.add(
        new Column(
            PARTITION,
            text ? Type.STRING : Type.INT,
            !text || !traits.contains(Trait.PARTITIONED)));
    List<List<Literal>> cells =
        columns.stream().map(column -> cells(column, rowCount, traits)).toList();
    List<List<Literal>> rows = new ArrayList<>();
    for (int at = 0; at < rowCount; at++) {
      int row = at;
      rows.add(cells.stream().map(column -> column.get(row)).toList());
    }
    if (rowCount > 2 && dice.percent(70)) {
      rows.set(0, stray(columns, rows.get(0), number));
    }
    return new Table(name, List.copyOf(columns), storage, traits, List.copyOf(rows));
  }

  /** Gives a row integers that no other table has, and on which {@link Hazards} throw. */
  private static List<Literal> stray(List<Column> columns, List<Literal> row, int tableNumber) {
    Literal unmatched = Literal.of(Hazards.SAFE + 10 * tableNumber);
    return IntStream.range(0, row.size())
        .mapToObj(
            at ->
                Set.of(Table.KEY, "j", "v").contains(columns.get(at).name())
                    ? unmatched
                    : row.get(at))
        .toList();
  }

  private Column column(String name, Type type) {
    int chance = type == Type.INT ? extremeChance / 3 : extremeChance;
    return new Column(name, type, Values.extremes(type).isEmpty() || !dice.percent(chance));
  }

  private List<Literal> cells(Column column, int count, Set<Trait> traits) {
    if (column.name().equals(Table.ID)) {
      return dice.sample(IntStream.range(0, count).mapToObj(Literal::of).toList(), count);
    }
    boolean declaredKey = traits.contains(Trait.FALSE_KEY) && column.name().equals(Table.KEY);
    int nullChance = declaredKey ? 0 : dice.oneOf(0, 15, 25, 25, 25, 50);
    return dice.several(
        count,
        count,
        () -> dice.percent(nullChance) ? new Literal(column.type(), null) : value(column));
  }

  private Literal value(Column column) {
    if (column.name().equals(PARTITION)) {
      // Each partition adds to the time of every query.
      return column.type() == Type.INT
          ? Literal.of(dice.between(1, 2))
          : new Literal(Type.STRING, dice.oneOf("ab", "b"));
    }
    return !column.portable() && dice.percent(45)
        ? new Literal(column.type(), dice.pick(Values.extremes(column.type())))
        : Values.ordinary(dice, column.type());
  }

  private Storage storage() {
    if (types.contains(Type.ZONED) && dice.percent(50)) {
      return Storage.TEXT;
    }
    return dice.weighted(
        List.of(Storage.values()),
        storage ->
            switch (storage) {
              case ORC -> 7;
              case TEXT, AVRO -> 4;
              case PARQUET -> 3;
              case ACID -> 1.5;
              case INSERT_ONLY -> 0.5;
            });
  }

  private Set<Trait> traits() {
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    for (Trait trait : Trait.values()) {
      int chance =
          switch (trait) {
            case PRIMARY_KEY, COLUMN_STATISTICS -> 50;
            case PARTITIONED -> 30;
            case NO_STATISTICS -> 20;
            case VIEW -> 10;
            case FALSE_KEY -> 5;
          };
      if (dice.percent(chance)) {
        traits.add(trait);
      }
    }
    return traits;
  }
}
