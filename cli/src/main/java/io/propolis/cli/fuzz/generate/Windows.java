package io.propolis.cli.fuzz.generate;

import io.propolis.cli.fuzz.sql.Expr;
import io.propolis.cli.fuzz.sql.Expr.Call;
import io.propolis.cli.fuzz.sql.Expr.Over;
import io.propolis.cli.fuzz.sql.Expr.Ref;
import io.propolis.cli.fuzz.sql.Operator;
import io.propolis.cli.fuzz.sql.SortKey;
import io.propolis.cli.fuzz.sql.Type;
import java.util.List;

/** Generates window functions whose values do not depend on the order in which rows arrive. */
final class Windows {
  static final Call ROW_NUMBER = Operator.of("row_number()").call(Type.INT);
  static final Call RANK = Operator.of("rank()").call(Type.INT);
  static final Call DENSE_RANK = Operator.of("dense_rank()").call(Type.INT);

  private static final String ALL_ROWS = "ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING";

  private final Dice dice;
  private final Scalars scalars;
  private final Aggregates aggregates;

  Windows(Dice dice, Scalars scalars, Aggregates aggregates) {
    this.dice = dice;
    this.scalars = scalars;
    this.aggregates = aggregates;
  }

  /** Returns an aggregate over the whole partition, in one of its spellings. */
  Expr whole(List<Ref> partition, List<Ref> scope) {
    boolean explicit = dice.percent(25);
    List<SortKey> order = explicit ? order(scalars.keys(scope, 0, 1)) : List.of();
    String frame = explicit ? ALL_ROWS : "";
    if (dice.percent(20)) {
      Call average = Aggregates.average(scalars.number(scope));
      return Aggregates.sixteenths(new Over(average, List.copyOf(partition), order, frame));
    }
    return new Over(aggregate(scope), List.copyOf(partition), order, frame);
  }

  /** Returns a function that gives tied rows the same value. */
  Expr tieSafe(List<Ref> partition, List<Ref> scope) {
    if (dice.percent(35)) {
      return whole(partition, scope);
    }
    Call function = dice.percent(50) ? aggregate(scope) : dice.oneOf(RANK, DENSE_RANK);
    return new Over(function, List.copyOf(partition), order(List.of(scalars.column(scope))), "");
  }

  /**
   * Returns a function of the row's position, ordered by every column in scope. Rows that still tie
   * are interchangeable, as long as the select list has no other column and no second such window.
   */
  Expr positional(List<Ref> partition, List<Ref> scope) {
    List<Expr> keys = List.copyOf(partition);
    List<SortKey> order = order(dice.sample(scope, scope.size()));
    Ref value = scalars.column(scope);
    String neighbour = dice.oneOf("lag($0)", "lead($0)", "first_value($0)");
    String frame = dice.oneOf("UNBOUNDED PRECEDING AND CURRENT ROW", "1 PRECEDING AND 1 FOLLOWING");
    String rest = "ROWS BETWEEN 1 PRECEDING AND UNBOUNDED FOLLOWING";
    return dice.oneOf(
        new Over(ROW_NUMBER, keys, order, ""),
        new Over(Operator.of("first_value($0)").call(value.type(), value), keys, order, rest),
        new Over(Operator.of(neighbour).call(value.type(), value), keys, order, ""),
        new Over(aggregate(scope), keys, order, "ROWS BETWEEN " + frame));
  }

  /** Sorts all columns one way, or each its own way. */
  List<SortKey> order(List<Ref> columns) {
    SortKey.Direction common = dice.oneOf(SortKey.Direction.values());
    boolean mixed = dice.percent(40);
    return columns.stream()
        .map(column -> new SortKey(column, mixed ? dice.oneOf(SortKey.Direction.values()) : common))
        .toList();
  }

  private Call aggregate(List<Ref> scope) {
    return dice.percent(20) ? Aggregates.COUNT_ROWS : aggregates.exact(scalars.column(scope));
  }
}
