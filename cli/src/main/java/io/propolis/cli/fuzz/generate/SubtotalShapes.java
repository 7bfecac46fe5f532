package io.propolis.cli.fuzz.generate;

import io.propolis.cli.fuzz.sql.Expr;
import io.propolis.cli.fuzz.sql.Expr.Literal;
import io.propolis.cli.fuzz.sql.Expr.Ref;
import io.propolis.cli.fuzz.sql.Operator;
import io.propolis.cli.fuzz.sql.Query;
import io.propolis.cli.fuzz.sql.Select;
import io.propolis.cli.fuzz.sql.Source;
import io.propolis.cli.fuzz.sql.Source.Join;
import io.propolis.cli.fuzz.sql.Type;
import java.util.List;

/** Queries with grouping sets whose subtotals stock Hive gets wrong. */
final class SubtotalShapes extends GeneralShapes {
  SubtotalShapes(Kit kit) {
    super(kit);
  }

  /** Subtotals by a key of which a filter tells something, at times that there are no rows. */
  Query filteredSubtotals() {
    return subtotals(false);
  }

  private Query subtotals(boolean constantKey) {
    Source from = kit.input();
    List<Ref> keys = scalars.keys(from.columns(), 1, 2);
    Expr key = dice.pick(keys);
    Expr pinned = Operator.EQUALS.test(key, conditions.constantFor(key));
    Expr filter =
        constantKey
            ? pinned
            : dice.oneOf(
                conditions.againstConstants(key),
                pinned,
                Operator.IS_NOT_NULL.test(key),
                Operator.EQUALS.test(Literal.of(0), Literal.of(1)));
    return groupingSets(from, keys, List.of(Aggregates.COUNT_ROWS))
        .withWhere(filter)
        .withHaving(conditions.maybe(40, () -> Operator.IS_NOT_NULL.test(key)));
  }

  /** Subtotals under a filter on the column by which some tables are partitioned. */
  Query prunedSubtotals() {
    Source table = kit.scan();
    Ref last = table.columns().get(table.columns().size() - 1);
    return groupingSets(table, scalars.keys(table.columns(), 1, 2), List.of(Aggregates.COUNT_ROWS))
        .withWhere(Operator.EQUALS.test(last, Literal.of(dice.oneOf(1, 7))));
  }

  /** Subtotals, mostly by a key that a filter makes constant, joined by the count. */
  Query joinedSubtotals() {
    Source subtotals = kit.derive(subtotals(dice.percent(80)));
    Source other = kit.scan();
    Ref count = subtotals.columns().get(subtotals.columns().size() - 1);
    Expr on = Operator.EQUALS.test(count, scalars.column(other.columns(), Type::isInteger));
    return kit.select(subtotals.columns(), new Join(joinKind(), subtotals, other, on));
  }

  /** Subtotals by two copies of one column. */
  Query twinGroupingKeys() {
    Source input = kit.input();
    Ref twin = scalars.key(input.columns());
    Source copies =
        kit.derive(Select.of(kit.items(List.of(twin, twin, scalars.key(input.columns()))), input));
    return groupingSets(
        copies, copies.columns().subList(0, dice.between(2, 3)), List.of(Aggregates.COUNT_ROWS));
  }
}
