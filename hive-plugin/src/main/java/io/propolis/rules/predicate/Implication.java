package io.propolis.rules.predicate;

import io.propolis.api.Hazards;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Constants;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Nulls;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Weakens a condition until it reads only some of the columns. The result is true wherever the
 * condition is; at worst it is TRUE. It is no larger than the condition, apart from comparisons
 * that are repeated for each branch of a CASE.
 */
final class Implication {
  private static final int MAX_SPLITS = 32;

  private final RelNode anyOperator;
  private final Calls calls;
  private final ImmutableBitSet columns;
  private int splits;

  private Implication(RelNode anyOperator, ImmutableBitSet columns) {
    this.anyOperator = anyOperator;
    this.calls = new Calls(anyOperator);
    this.columns = columns;
  }

  static RexNode of(RelNode anyOperator, RexNode condition, ImmutableBitSet columns) {
    return new Implication(anyOperator, columns).weaken(condition);
  }

  /** Returns whether an expression is a call that chooses one of its operands. */
  static boolean isChoice(RexNode expression) {
    return expression instanceof RexCall
        && !(expression instanceof RexOver)
        && Expressions.nameOf((RexCall) expression).matches("case|if|coalesce|nvl");
  }

  /** Returns the operands of a choice as those of a CASE with an ELSE. */
  static List<RexNode> asCase(Calls calls, RexCall choice) {
    List<RexNode> operands = new ArrayList<>(choice.getOperands());
    if (Expressions.nameOf(choice).matches("coalesce|nvl")) {
      for (int i = operands.size() - 2; i >= 0; i--) {
        operands.add(i, calls.isNotNull(operands.get(i)));
      }
    } else if (operands.size() % 2 == 0) {
      operands.add(calls.nullOf(choice.getType()));
    }
    return operands;
  }

  private RexNode weaken(RexNode condition) {
    return Comparisons.mapLeaves(calls, condition, this::weakenLeaf);
  }

  private RexNode weakenLeaf(RexNode leaf) {
    if (Nulls.rejects(leaf, ImmutableBitSet.of())) {
      return calls.bool(false);
    }
    if (leaf.isA(SqlKind.IS_TRUE)) {
      return weaken(Comparisons.operand(leaf, 0));
    }
    ImmutableBitSet read = Expressions.columns(leaf);
    boolean movable = Expressions.isMovable(leaf);
    if (movable && read.isEmpty()) {
      RexNode value = Constants.fold(anyOperator, leaf);
      return calls.bool(!Nulls.rejects(value, ImmutableBitSet.of()));
    }
    if (movable && columns.contains(read)) {
      return leaf;
    }
    Optional<RexNode> choice = firstChoice(leaf);
    if (choice.isPresent() && Hazards.isDeterministic(leaf) && splits++ < MAX_SPLITS) {
      return split(leaf, (RexCall) choice.get());
    }
    return Expressions.isCall(leaf, "in") ? ofTuples((RexCall) leaf) : calls.bool(true);
  }

  private static Optional<RexNode> firstChoice(RexNode expression) {
    List<RexNode> found = new ArrayList<>();
    return Expressions.contains(expression, part -> isChoice(part) && found.add(part))
        ? Optional.of(found.get(0))
        : Optional.empty();
  }

  /** {@code f(CASE WHEN c THEN x ELSE y END)} implies {@code (c AND f(x)) OR f(y)}. */
  private RexNode split(RexNode leaf, RexCall choice) {
    List<RexNode> operands = asCase(calls, choice);
    List<RexNode> branches = new ArrayList<>();
    for (int i = 0; i < operands.size(); i += 2) {
      boolean isElse = i == operands.size() - 1;
      RexNode value = calls.cast(operands.get(isElse ? i : i + 1), choice.getType());
      RexNode taken = Expressions.replace(leaf, choice, value);
      branches.add(weaken(isElse ? taken : calls.and(operands.get(i), taken)));
    }
    return Comparisons.anyOf(calls, branches);
  }

  /** Hive folds a disjunction of equalities into {@code (x, y) IN ((1, 2), (3, 4))}. */
  private RexNode ofTuples(RexCall in) {
    if (!in.getOperands().stream().allMatch(operand -> operand.isA(SqlKind.ROW))) {
      return calls.bool(true);
    }
    List<RexNode> tested = ((RexCall) in.getOperands().get(0)).getOperands();
    List<RexNode> branches = new ArrayList<>();
    for (RexNode tuple : in.getOperands().subList(1, in.getOperands().size())) {
      List<RexNode> parts = new ArrayList<>();
      for (int i = 0; i < tested.size(); i++) {
        RexNode value = Comparisons.operand(tuple, i);
        // Tuples take NULL for equal to NULL.
        if (value instanceof RexLiteral
            && !((RexLiteral) value).isNull()
            && calls.hasType(value, tested.get(i).getType())) {
          parts.add(calls.equal(tested.get(i), value));
        }
      }
      branches.add(weaken(calls.and(parts)));
    }
    return Comparisons.anyOf(calls, branches);
  }
}
