package io.propolis.rules.repair.filter;

import io.propolis.api.Phase;
import io.propolis.api.Plans;
import io.propolis.api.Portable;
import io.propolis.api.RepairGuard;
import io.propolis.api.plan.Projections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.commons.lang3.StringUtils;

/**
 * Keeps the rows of {@code x.c = 'a' AND y.c IN ('a', 'b')} over a join on a CHAR column.
 *
 * <p>Hive casts such a constant to the column's type. Calcite folds that cast to a padded string,
 * and Hive's executor to one without padding. Where the two meet they are taken for different
 * values. So no input may be proven empty while it has one value in two spellings.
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
    return textOf(constant.isA(SqlKind.CAST) ? Plans.operands(constant).get(0) : constant)
        .map(RepairCharConstant::strip)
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

  /** A cast may yet fold either way, but one constant alone contradicts nothing. */
  private static boolean hasTwoSpellings(RelNode plan) {
    RexBuilder rexBuilder = plan.getCluster().getRexBuilder();
    Spellings seen = new Spellings();
    for (RelNode rel : Plans.nodes(plan)) {
      for (RexNode expression : Plans.expressions(rel)) {
        textOf(expression).ifPresent(text -> seen.add(text, text.endsWith(" "), false));
        Plans.parts(expression).forEach(part -> seen.addOperandsOf(part, rexBuilder));
      }
    }
    return seen.repeated.stream()
        .anyMatch(text -> seen.padded.contains(text) && seen.stripped.contains(text));
  }

  private static String strip(String text) {
    return StringUtils.stripEnd(text, " ");
  }

  private static Optional<String> textOf(RexNode value) {
    return value instanceof RexLiteral
            && ((RexLiteral) value).getTypeName() == SqlTypeName.CHAR
            && value.getType().getSqlTypeName() == SqlTypeName.CHAR
        ? Optional.ofNullable(((RexLiteral) value).getValueAs(String.class))
        : Optional.empty();
  }

  /** The CHAR constants of a plan, without their padding, by how they are written. */
  private static final class Spellings {
    final Set<String> padded = new HashSet<>();
    final Set<String> stripped = new HashSet<>();
    final Set<String> repeated = new HashSet<>();
    private final Set<String> all = new HashSet<>();

    void addOperandsOf(RexNode call, RexBuilder rexBuilder) {
      if (Portable.isSearch(call)) {
        // Its values are padded, until it is spelled out.
        int length = Plans.operands(call).get(0).getType().getPrecision();
        for (RexNode part : Plans.parts(Portable.expandSearch(rexBuilder, call))) {
          textOf(part)
              .filter(text -> strip(text).length() < length)
              .ifPresent(text -> add(text, true, false));
        }
      } else {
        for (RexNode operand : Plans.operands(call)) {
          textOf(operand).ifPresent(text -> add(text, text.endsWith(" "), call.isA(SqlKind.CAST)));
        }
      }
    }

    void add(String text, boolean isPadded, boolean mayBeStripped) {
      String value = strip(text);
      if (!all.add(value)) {
        repeated.add(value);
      }
      if (isPadded) {
        padded.add(value);
      }
      if (!isPadded || mayBeStripped) {
        stripped.add(value);
      }
    }
  }
}
