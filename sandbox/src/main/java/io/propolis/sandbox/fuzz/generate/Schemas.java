package io.propolis.sandbox.fuzz.generate;

import io.propolis.sandbox.fuzz.sql.Expr.Literal;
import io.propolis.sandbox.fuzz.sql.Table;
import io.propolis.sandbox.fuzz.sql.Table.Column;
import io.propolis.sandbox.fuzz.sql.Table.Trait;
import io.propolis.sandbox.fuzz.sql.Type;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/** Generates small tables full of NULLs and duplicates. */
public final class Schemas {
  private static final List<Type> FURTHER_TYPES =
      List.of(
          Type.BIGINT,
          Type.DECIMAL,
          Type.DOUBLE,
          Type.STRING,
          Type.DATE,
          Type.TIMESTAMP,
          Type.CHAR,
          Type.VARCHAR,
          Type.SMALLINT,
          Type.BOOLEAN);

  private final Dice dice;

  public Schemas(Dice dice) {
    this.dice = dice;
  }

  /** Returns three tables with rows, then an empty one. */
  public List<Table> next() {
    // DuckDB cannot rule on extreme values, so most schemas have none.
    int extremeChance = dice.oneOf(0, 0, 25);
    return List.of(
        table("ta", dice.between(8, 14), extremeChance),
        table("tb", dice.between(6, 12), extremeChance),
        table("tc", dice.between(1, 7), extremeChance),
        table("te", 0, 0));
  }

  private Table table(String name, int rowCount, int extremeChance) {
    List<Column> columns = new ArrayList<>();
    columns.add(new Column("k", Type.INT, true));
    columns.add(new Column("j", Type.INT, true));
    columns.add(new Column(Table.ID, Type.INT, true));
    columns.add(column("v", Type.INT, extremeChance));
    for (Type type : dice.sample(FURTHER_TYPES, dice.between(7, FURTHER_TYPES.size()))) {
      String columnName = type.name().substring(0, 3).toLowerCase(Locale.ROOT) + "1";
      columns.add(
          column(columnName, type, type == Type.DOUBLE ? 3 * extremeChance : extremeChance));
    }
    columns.add(new Column("p", Type.INT, true));
    List<List<Literal>> cells = columns.stream().map(column -> cells(column, rowCount)).toList();
    List<List<Literal>> rows =
        IntStream.range(0, rowCount)
            .mapToObj(row -> cells.stream().map(column -> column.get(row)).toList())
            .toList();
    return new Table(name, List.copyOf(columns), traits(), rows);
  }

  private Column column(String name, Type type, int extremeChance) {
    return new Column(name, type, Values.extremes(type).isEmpty() || !dice.percent(extremeChance));
  }

  private List<Literal> cells(Column column, int count) {
    if (column.name().equals(Table.ID)) {
      return dice.sample(IntStream.range(0, count).mapToObj(Literal::of).toList(), count);
    }
    int nullChance = dice.oneOf(0, 15, 25, 25, 25, 50);
    return dice.several(
        count,
        count,
        () -> dice.percent(nullChance) ? new Literal(column.type(), null) : value(column));
  }

  private Literal value(Column column) {
    if (column.name().equals("p")) {
      return Literal.of(dice.between(1, 2)); // Each partition adds to the time of every query.
    }
    return !column.portable() && dice.percent(30)
        ? new Literal(column.type(), dice.pick(Values.extremes(column.type())))
        : Values.ordinary(dice, column.type());
  }

  private Set<Trait> traits() {
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    for (Trait trait : Trait.values()) {
      if (dice.percent(trait == Trait.PARTITIONED ? 25 : 55)) {
        traits.add(trait);
      }
    }
    return traits;
  }
}
