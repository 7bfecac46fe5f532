package io.propolis.rules.repair.filter;

import io.propolis.api.Phase;
import io.propolis.api.Plans;
import io.propolis.api.Portable;
import io.propolis.api.RepairGuard;
import io.propolis.api.plan.CharSpellings;
import io.propolis.api.plan.Projections;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * Keeps the rows of {@code x.c = 'a' AND y.c IN ('a', 'b')} over a join on a CHAR column.
 *
 * <p>Hive casts such a constant to the column's type, and that has two {@link CharSpellings}. So no
 * input may be proven empty while it has one value in both.
 *
 * <p>An input that is empty for another reason also gets the repair, if it has such a constant
 * twice. The repair sees only a whole filter that becomes false, and not one branch of an OR that
 * Hive drops for the same reason.
 */
public final class RepairCharConstant extends RepairGuard {
  /** Creates the guard. */
  public RepairCharConstant() {
    super(Phase.PPD, rule -> true, "Keeps a CHAR constant from contradicting its padded self");
  }

  @Override
  public String brokenIn() {
    return "4.1";
  }

  @Override
  public boolean isRight(RelOptRuleCall call, RelNode proposal) {
    RelNode before = call.rel(0);
    return !dropsAllRows(proposal)
        || dropsAllRows(before)
        || !hasTwoSpellings(before)
        || isPlainlyEmpty(before);
  }

  /** Tells a filter that asks a constant for another value, as in a branch of a union. */
  private static boolean isPlainlyEmpty(RelNode rel) {
    if (!(rel instanceof Filter)) {
      return false;
    }
    RelNode input = Plans.input(rel, 0);
    RexNode condition =
        Portable.expandSearch(rel.getCluster().getRexBuilder(), ((Filter) rel).getCondition());
    return isFalse(
        input instanceof Project ? Projections.below((Project) input, condition) : condition);
  }

  private static boolean isFalse(RexNode condition) {
    List<RexNode> operands = Plans.operands(condition);
    switch (condition.getKind()) {
      case AND:
        return operands.stream().anyMatch(RepairCharConstant::isFalse);
      case OR:
        return operands.stream().allMatch(RepairCharConstant::isFalse);
      case EQUALS:
        return operands.stream().allMatch(it -> valueOf(it).isPresent())
            && !valueOf(operands.get(0)).equals(valueOf(operands.get(1)));
      default:
        return false;
    }
  }

  /** Returns a constant without its padding, unless a cast cuts it off. */
  private static Optional<String> valueOf(RexNode constant) {
    return CharSpellings.textOf(
            constant.isA(SqlKind.CAST) ? Plans.operands(constant).get(0) : constant)
        .map(CharSpellings::strip)
        .filter(text -> constant.getType().getSqlTypeName() == SqlTypeName.CHAR)
        .filter(text -> text.length() <= constant.getType().getPrecision());
  }

  /** A rule that pushes a filter leaves it, or what has become of it, one operator down. */
  private static boolean dropsAllRows(RelNode rel) {
    return isEmpty(Plans.unwrap(rel))
        || Plans.inputs(rel).stream().anyMatch(RepairCharConstant::isEmpty);
  }

  private static boolean isEmpty(RelNode rel) {
    return (rel instanceof Values && Values.isEmpty((Values) rel))
        || (!(rel instanceof Project)
            && Plans.expressions(rel).stream().anyMatch(RexNode::isAlwaysFalse));
  }

  private static boolean hasTwoSpellings(RelNode plan) {
    CharSpellings seen = new CharSpellings(Plans.nodes(plan));
    return seen.values().stream().anyMatch(seen::isAmbiguous);
  }
}
