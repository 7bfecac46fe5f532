package io.propolis.cli.fuzz.generate;

import static io.propolis.cli.fuzz.generate.Kit.concat;

import io.propolis.cli.fuzz.sql.Expr;
import io.propolis.cli.fuzz.sql.Expr.Literal;
import io.propolis.cli.fuzz.sql.Expr.Over;
import io.propolis.cli.fuzz.sql.Expr.Ref;
import io.propolis.cli.fuzz.sql.Operator;
import io.propolis.cli.fuzz.sql.Query;
import io.propolis.cli.fuzz.sql.Select;
import io.propolis.cli.fuzz.sql.Source;
import io.propolis.cli.fuzz.sql.Table;
import io.propolis.cli.fuzz.sql.Type;
import java.util.List;

/** Windows that an aggregate could replace. */
final class WindowShapes extends GeneralShapes {
  WindowShapes(Kit kit) {
    super(kit);
  }

  static Ref id(Source scan) {
    return scan.columns().stream()
        .filter(column -> column.name().equals(Table.ID))
        .findFirst()
        .orElseThrow();
  }

  Query topRow() {
    Source from = kit.input();
    List<Ref> partition = scalars.keys(from.columns(), dice.percent(12) ? 0 : 1, 2);
    return from instanceof Source.Scan && dice.percent(20)
        ? topRowAmongTies(from, partition)
        : topRow(from, partition);
  }

  /** The first row of each partition, by an order that leaves no visible tie. */
  Select topRow(Source from, List<Ref> partition) {
    List<Ref> shown = withSomeColumns(partition, from);
    List<Ref> order =
        from instanceof Source.Scan && dice.percent(70)
            ? concat(dice.several(0, 2, () -> scalars.column(from.columns())), List.of(id(from)))
            : dice.sample(shown, shown.size());
    Expr.Call function =
        dice.percent(85) ? Windows.ROW_NUMBER : dice.oneOf(Windows.RANK, Windows.DENSE_RANK);
    if (!function.equals(Windows.ROW_NUMBER)) {
      order = order.subList(0, 1);
    }
    Expr position = new Over(function, List.copyOf(partition), kit.windows.order(order), "");
    List<Expr> values = concat(shown, List.of(position));
    if (dice.percent(8)) {
      values.add(kit.windows.tieSafe(partition, shown));
    }
    Source ranked = kit.derive(maybeFiltered(20, kit.select(values, from)));
    Ref rank = ranked.columns().get(shown.size());
    String first =
        dice.percent(85)
            ? dice.oneOf("$0 = 1", "$0 = 1", "$0 <= 1", "$0 < 2")
            : dice.oneOf("$0 = 2", "$0 <= 2", "$0 >= 1");
    List<Ref> outputs =
        dice.percent(25) ? ranked.columns() : ranked.columns().subList(0, shown.size());
    return maybeFiltered(15, kit.select(outputs, ranked).withWhere(Operator.of(first).test(rank)));
  }

  /** Any tied row may win, but only as a whole: its id and its negated id must add up to zero. */
  private Query topRowAmongTies(Source scan, List<Ref> partition) {
    Ref id = id(scan);
    Ref sorted = scalars.column(scan.columns());
    Expr position =
        new Over(
            Windows.ROW_NUMBER, List.copyOf(partition), kit.windows.order(List.of(sorted)), "");
    Expr negated = Operator.MINUS.call(Type.INT, Literal.of(0), id);
    List<Expr> values = concat(List.of(position, id, negated, sorted), partition);
    Source ranked = kit.derive(Select.of(kit.items(values), scan));
    List<Ref> columns = ranked.columns();
    Expr zero = Operator.PLUS.call(Type.INT, columns.get(1), columns.get(2));
    return kit.select(concat(columns.subList(3, columns.size()), List.of(zero)), ranked)
        .withWhere(Operator.EQUALS.test(columns.get(0), Literal.of(1)));
  }

  /** As near misses, a second window with other keys, or one that runs along an order. */
  Query wholePartition() {
    Source from = kit.input();
    List<Ref> partition = scalars.keys(from.columns(), dice.percent(20) ? 0 : 1, 2);
    List<Ref> scope = withSomeColumns(partition, from);
    List<Expr> values =
        concat(scope, dice.several(1, 2, () -> kit.windows.whole(partition, scope)));
    if (dice.percent(25)) {
      values.add(
          kit.windows.tieSafe(dice.percent(50) ? partition : scalars.keys(scope, 0, 1), scope));
    }
    Select select = maybeFiltered(20, kit.select(values, from));
    return dice.percent(65) ? select : maybeFiltered(100, shown(kit.derive(select)));
  }
}
