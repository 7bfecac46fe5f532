package io.propolis.rules.predicate;

import io.propolis.api.Plans;
import io.propolis.api.Portable;
import io.propolis.api.plan.Between;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Reads comparisons in the several forms that Hive's versions give them. */
final class Comparisons {

  /** Simplifying takes more than linear time, so the rules leave larger conditions alone. */
  private static final int MAX_CALLS = 500;

  private Comparisons() {}

  static boolean isPlain(RexNode expression) {
    return expression.isA(Expressions.COMPARISONS);
  }

  static boolean isSmall(RexNode expression) {
    AtomicInteger calls = new AtomicInteger();
    return !Expressions.contains(
        expression, part -> part instanceof RexCall && calls.incrementAndGet() > MAX_CALLS);
  }

  /** Spells out a SEARCH, IN or BETWEEN as plain comparisons. Returns anything else as it is. */
  static RexNode spellOut(RelNode anyOperator, RexNode condition) {
    RexBuilder rexBuilder = anyOperator.getCluster().getRexBuilder();
    Calls calls = new Calls(anyOperator);
    if (Portable.isSearch(condition)) {
      return Portable.expandSearch(rexBuilder, condition).accept(withoutNullableCasts(calls));
    }
    Optional<Between> between = Between.of(condition);
    if (between.isPresent()) {
      return between.get().spelledOut(rexBuilder);
    }
    if (Expressions.isCall(condition, "in") && !operand(condition, 0).getType().isStruct()) {
      return calls.or(
          ((RexCall) condition)
              .getOperands().stream()
                  .skip(1)
                  .map(value -> calls.equal(operand(condition, 0), value))
                  .collect(Collectors.toList()));
    }
    return condition;
  }

  /** Calcite wraps the literals of a SEARCH in casts if their type is nullable. */
  private static RexShuttle withoutNullableCasts(Calls calls) {
    return new RexShuttle() {
      @Override
      public RexNode visitCall(RexCall call) {
        boolean wraps =
            call.isA(SqlKind.CAST)
                && operand(call, 0) instanceof RexLiteral
                && calls.hasType(operand(call, 0), call.getType());
        return wraps ? operand(call, 0) : super.visitCall(call);
      }
    };
  }

  static RexNode build(RelNode anyOperator, SqlKind kind, RexNode left, RexNode right) {
    SqlOperator operator = RelOptUtil.op(kind, SqlStdOperatorTable.EQUALS);
    return anyOperator.getCluster().getRexBuilder().makeCall(operator, left, right);
  }

  /** Returns how one operand of a plain comparison relates to the other. */
  static SqlKind kindFrom(int position, RexNode comparison) {
    return position == 0 ? comparison.getKind() : comparison.getKind().reverse();
  }

  static RexNode operand(RexNode call, int position) {
    return ((RexCall) call).getOperands().get(position);
  }

  /** Returns whether values of a type have one order in all of Hive: no NaN, and no padding. */
  static boolean isOrdered(RelDataType type) {
    return SqlTypeUtil.isExactNumeric(type)
        || EnumSet.of(SqlTypeName.DATE, SqlTypeName.TIMESTAMP, SqlTypeName.VARCHAR)
            .contains(type.getSqlTypeName());
  }

  /**
   * Maps the leaves of a tree of AND and OR. If each leaf implies its image, the tree implies the
   * result.
   */
  static RexNode mapLeaves(Calls calls, RexNode condition, UnaryOperator<RexNode> leaf) {
    Plans.countStep();
    if (!condition.isA(SqlKind.AND) && !condition.isA(SqlKind.OR)) {
      return leaf.apply(condition);
    }
    List<RexNode> parts = new ArrayList<>();
    for (RexNode operand : ((RexCall) condition).getOperands()) {
      parts.add(mapLeaves(calls, operand, leaf));
    }
    return condition.isA(SqlKind.AND) ? calls.and(parts) : anyOf(calls, parts);
  }

  /** Returns a disjunction, or TRUE if one branch is. */
  static RexNode anyOf(Calls calls, List<RexNode> branches) {
    return branches.stream().anyMatch(RexNode::isAlwaysTrue)
        ? calls.bool(true)
        : calls.or(branches);
  }
}
