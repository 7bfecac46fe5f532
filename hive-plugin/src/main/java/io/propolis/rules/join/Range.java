package io.propolis.rules.join;

import io.propolis.api.Hazards;
import io.propolis.api.Plans;
import io.propolis.api.plan.Between;
import io.propolis.api.plan.Comparison;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Inlining;
import io.propolis.rules.common.JoinPlan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;

/** A value of one input of a join, and a lower and an upper bound for it from the other input. */
final class Range {
  /** The input that has the bounds. */
  final int side;

  final RexNode point;
  final RexNode low;
  final RexNode high;
  final Axis axis;

  private Range(int side, RexNode point, RexNode low, RexNode high, Axis axis) {
    this.side = side;
    this.point = point;
    this.low = low;
    this.high = high;
    this.axis = axis;
  }

  /** Finds a range in a join's condition, if possible one whose rows may be repeated. */
  static Optional<Range> of(JoinPlan plan) {
    List<Comparison> comparisons = plan.on(withoutBetween(plan)).comparisons();
    List<Range> ranges = new ArrayList<>();
    for (Comparison lower : comparisons) {
      for (Comparison upper : comparisons) {
        for (int side = 0; side < 2; side++) {
          if (lower.wantsLess(side) && upper.wantsLess(1 - side)) {
            of(side, lower, upper).ifPresent(ranges::add);
          }
        }
      }
    }
    return ranges.stream()
        .min(
            Comparator.comparing((Range range) -> range.axis.hasStrays())
                .thenComparing(range -> plan.tracks(range.side)));
  }

  private static Optional<Range> of(int side, Comparison lower, Comparison upper) {
    RexNode point = Axis.withoutWidening(lower.value(1 - side));
    RexNode low = Axis.withoutWidening(lower.value(side));
    RexNode high = Axis.withoutWidening(upper.value(side));
    return point.equals(Axis.withoutWidening(upper.value(1 - side)))
        ? Axis.of(RexUtil.types(Arrays.asList(point, low, high)))
            .map(axis -> new Range(side, point, low, high, axis))
        : Optional.empty();
  }

  private static List<RexNode> withoutBetween(JoinPlan plan) {
    RexBuilder rexBuilder = plan.left.getCluster().getRexBuilder();
    List<RexNode> conjuncts = new ArrayList<>();
    for (RexNode conjunct : plan.conjuncts) {
      Optional<Between> between = Between.inside(conjunct);
      if (between.isPresent()) {
        SqlOperator atMost = SqlStdOperatorTable.LESS_THAN_OR_EQUAL;
        conjuncts.add(rexBuilder.makeCall(atMost, between.get().low, between.get().value));
        conjuncts.add(rexBuilder.makeCall(atMost, between.get().value, between.get().high));
      } else {
        conjuncts.add(conjunct);
      }
    }
    return conjuncts;
  }

  /** Returns about how many steps of the axis each range spans, if that is the same for all. */
  OptionalDouble fixedWidth(RelNode bounds) {
    return axis.hasStrays() ? OptionalDouble.empty() : fixedWidth(Plans.unwrap(bounds), low, high);
  }

  private OptionalDouble fixedWidth(RelNode rel, RexNode from, RexNode to) {
    Offset a = Offset.of(from, axis);
    Offset b = Offset.of(to, axis);
    if (a.base.equals(b.base)) {
      // Bounds of different integer types could overflow apart, and then lie far from each other.
      boolean wrapApart = a.steps != 0 && b.steps != 0 && typeOf(from) != typeOf(to);
      return b.steps < a.steps || wrapApart
          ? OptionalDouble.empty()
          : OptionalDouble.of(b.steps - a.steps);
    }
    if (rel instanceof Project) {
      List<RexNode> values = ((Project) rel).getProjects();
      Function<RexInputRef, RexNode> below = ref -> values.get(ref.getIndex());
      return values.stream().allMatch(Hazards::isDeterministic)
              && Inlining.staysSmall(rel, from)
              && Inlining.staysSmall(rel, to)
          ? fixedWidth(
              Plans.input(rel, 0),
              Expressions.substitute(from, below),
              Expressions.substitute(to, below))
          : OptionalDouble.empty();
    }
    return rel instanceof Filter
        ? fixedWidth(Plans.input(rel, 0), from, to)
        : OptionalDouble.empty();
  }

  private static SqlTypeName typeOf(RexNode bound) {
    return Axis.withoutWidening(bound).getType().getSqlTypeName();
  }

  /** A value as another value and a constant number of steps. */
  private static final class Offset {
    final RexNode base;
    final double steps;

    Offset(RexNode base, double steps) {
      this.base = base;
      this.steps = steps;
    }

    static Offset of(RexNode expression, Axis axis) {
      RexNode value = Axis.withoutWidening(expression);
      boolean adds = value.isA(SqlKind.PLUS) || shiftsDate(value, "date_add");
      if (adds || value.isA(SqlKind.MINUS) || shiftsDate(value, "date_sub")) {
        List<RexNode> operands = ((RexCall) value).getOperands();
        for (int constant = adds ? 0 : 1; constant < operands.size(); constant++) {
          OptionalDouble steps = axis.steps(Axis.withoutWidening(operands.get(constant)));
          if (steps.isPresent()) {
            return new Offset(
                Axis.withoutWidening(operands.get(1 - constant)),
                adds ? steps.getAsDouble() : -steps.getAsDouble());
          }
        }
      }
      return new Offset(value, 0);
    }

    /** Given a timestamp, these functions also cut off its time of day. */
    private static boolean shiftsDate(RexNode value, String function) {
      return Expressions.isCall(value, function)
          && ((RexCall) value).getOperands().get(0).getType().getSqlTypeName() == SqlTypeName.DATE;
    }
  }
}
