package io.propolis.rules.aggregate;

import io.propolis.api.Costs;
import io.propolis.api.Hazards;
import io.propolis.api.HiveRule;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.rules.common.StringOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.tools.RelBuilder;

/**
 * Finds each partition's first row with an aggregate, which every task applies before the shuffle.
 *
 * <pre>
 * Filter(r = 1)                            Project(k, m.v, r = 1)
 *   Window(v, r = row_number          =&gt;     Aggregate(k; m = max(struct(o, v)))
 *          by k order o DESC)                  t
 *     t
 * </pre>
 *
 * <p>Structs compare field by field, so the order keys lead and the other columns follow, which
 * gives one whole row on a tie. A flag before each key puts its NULLs where the window wants them.
 * The first key's direction chooses MIN or MAX, and a key of the other direction is negated, so it
 * must be an exact number. Hive cannot compare maps. The aggregate always has a key, so no rows
 * give no rows.
 *
 * <p>Hive does not vectorize the aggregate, so it pays only with many rows a partition. The rule
 * stops because the window is gone.
 */
final class ReplaceTopRowWithAggregate extends HiveRule<TopRows> {
  ReplaceTopRowWithAggregate() {
    super(TopRows.pattern(), "Replaces row_number() = 1 by MIN or MAX of a struct");
  }

  @Override
  protected Optional<TopRows> match(RelOptRuleCall call) {
    return TopRows.of(call).filter(top -> Expressions.nameOf(top.ranking).equals("row_number"));
  }

  @Override
  protected Verdict correct(TopRows top) {
    List<RexNode> keys = Terms.concat(top.partitionKeys, Terms.map(top.orderKeys, key -> key.left));
    return Verdict.require(
            top.project.getProjects().stream().allMatch(Hazards::isDeterministic),
            "an expression is not deterministic")
        .and(() -> Terms.groupExactly(keys), "a key is floating-point or of a nested type")
        .and(
            () -> carried(top).stream().map(RexNode::getType).noneMatch(Expressions::isNested),
            "a column of a nested type would have to be compared")
        .and(
            () -> top.orderKeys.stream().allMatch(key -> !isReversed(key, top) || canNegate(key)),
            "the order keys have mixed directions, and one cannot be negated");
  }

  @Override
  protected Verdict pays(TopRows top, Statistics statistics) {
    return Verdict.require(!top.isFilteredByExtremum(), "few rows a partition are left")
        .and(() -> new Costs(statistics).saves(top.filter, build(top)));
  }

  @Override
  protected RelNode rewrite(TopRows top, RelBuilder builder) {
    return build(top);
  }

  private static RelNode build(TopRows top) {
    Calls calls = new Calls(top.project);
    List<RexNode> fields = new ArrayList<>();
    for (RexFieldCollation key : top.orderKeys) {
      boolean nullsFirst = key.getNullDirection() == RelFieldCollation.NullDirection.FIRST;
      fields.add(nullsFirst == takesMax(top) ? calls.isNull(key.left) : calls.isNotNull(key.left));
      fields.add(
          isReversed(key, top)
              ? negate(key.left, calls)
              : StringOrder.byBytes(key.left, top.project.getInput()));
    }
    carried(top).forEach(column -> Terms.register(fields, column));
    if (fields.isEmpty()) {
      fields.add(calls.bool(true));
    }
    Grouping grouping = new Grouping(top.project.getInput(), top.ranking.getWindow().partitionKeys);
    RexNode first = grouping.add(takesMax(top) ? "max" : "min", struct(fields, calls));
    RexBuilder rexBuilder = top.project.getCluster().getRexBuilder();
    Function<RexInputRef, RexNode> column =
        old ->
            top.partitionKeys.contains(old)
                ? grouping.keys().get(top.ranking.getWindow().partitionKeys.indexOf(old))
                : rexBuilder.makeFieldAccess(first, fields.indexOf(old));
    return top.over(
        grouping.build(), Terms.map(outputs(top), value -> Expressions.substitute(value, column)));
  }

  private static RexNode struct(List<RexNode> fields, Calls calls) {
    List<RexNode> arguments = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      arguments.add(calls.string("f" + i));
      arguments.add(fields.get(i));
    }
    return calls.call("named_struct", arguments);
  }

  /** Returns the projection's values in a first row. */
  private static List<RexNode> outputs(TopRows top) {
    RexNode one = new Calls(top.project).literal(1, top.ranking.getType());
    return Terms.map(top.project.getProjects(), value -> Windows.replace(value, over -> one));
  }

  /** Returns the columns that the projection reads, other than partition keys. */
  private static List<RexNode> carried(TopRows top) {
    List<RexNode> columns =
        Terms.pick(Expressions.columns(outputs(top)), Calls.columnsOf(top.project.getInput()));
    columns.removeAll(top.partitionKeys);
    return columns;
  }

  private static boolean takesMax(TopRows top) {
    return !top.orderKeys.isEmpty() && top.orderKeys.get(0).getDirection().isDescending();
  }

  private static boolean isReversed(RexFieldCollation key, TopRows top) {
    return key.getDirection().isDescending() != takesMax(top);
  }

  private static boolean canNegate(RexFieldCollation key) {
    return SqlTypeUtil.isExactNumeric(key.left.getType());
  }

  /** The complement reverses the order of integers too, and unlike a minus cannot overflow. */
  private static RexNode negate(RexNode value, Calls calls) {
    return calls.call(SqlTypeUtil.isIntType(value.getType()) ? "~" : "negative", value);
  }
}
