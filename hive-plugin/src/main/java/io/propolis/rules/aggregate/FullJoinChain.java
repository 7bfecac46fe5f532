package io.propolis.rules.aggregate;

import io.propolis.api.Plans;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Comparison;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Inlining;
import io.propolis.api.plan.JoinKeys;
import io.propolis.api.plan.Nulls;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Full joins that all equate the same keys, each join taking them from whichever input has them.
 */
final class FullJoinChain {
  final List<RelNode> inputs;

  /** The plan's columns, as expressions on those of all inputs side by side. */
  final List<RexNode> columns;

  /** For each key, its column in every input. One input alone has no keys yet. */
  final List<List<Integer>> keys;

  private FullJoinChain(List<RelNode> inputs, List<RexNode> columns, List<List<Integer>> keys) {
    this.inputs = inputs;
    this.columns = columns;
    this.keys = keys;
  }

  /** Reads a plan as the longest chain that it is; at worst as one input. */
  static FullJoinChain of(RelNode plan) {
    RelNode rel = Plans.unwrap(plan);
    Optional<FullJoinChain> chain = Optional.empty();
    if (rel instanceof Join && ((Join) rel).getJoinType() == JoinRelType.FULL) {
      chain = joined((Join) rel);
    } else if (rel instanceof Project && !Subplans.isWindow(rel)) {
      chain = of(rel.getInput(0)).under((Project) rel);
    }
    return chain.orElseGet(
        () ->
            new FullJoinChain(
                Collections.singletonList(rel), Calls.columnsOf(rel), Collections.emptyList()));
  }

  /** A projection between two joins moves above both, so it must be NULL where the second pads. */
  private Optional<FullJoinChain> under(Project project) {
    ImmutableBitSet all = ImmutableBitSet.range(columns.size());
    return inputs.size() > 1
            && project.getProjects().stream()
                .allMatch(
                    value ->
                        Expressions.isMovable(value)
                            && Nulls.isNull(value, all)
                            && Inlining.staysSmall(project.getInput(), value))
        ? Optional.of(new FullJoinChain(inputs, Terms.inline(project.getProjects(), columns), keys))
        : Optional.empty();
  }

  private static Optional<FullJoinChain> joined(Join join) {
    FullJoinChain left = of(join.getLeft());
    FullJoinChain right = of(join.getRight());
    List<List<Integer>> ofLeft = new ArrayList<>();
    List<List<Integer>> ofRight = new ArrayList<>();
    List<List<Integer>> keys = new ArrayList<>();
    for (RexNode conjunct : RelOptUtil.conjunctions(join.getCondition())) {
      Optional<Comparison> key = JoinKeys.keyOf(conjunct, left.columns.size());
      if (!key.isPresent() || key.get().isNullSafe()) {
        return Optional.empty();
      }
      List<Integer> a = left.key(key.get().value(0));
      List<Integer> b = right.key(key.get().value(1));
      ofLeft.add(a);
      ofRight.add(b);
      keys.add(Terms.concat(a, b));
    }
    if (!left.isJoinedOn(ofLeft) || !right.isJoinedOn(ofRight)) {
      return Optional.empty();
    }
    int width = left.inputs.stream().mapToInt(Subplans::width).sum();
    return Optional.of(
        new FullJoinChain(
            Terms.concat(left.inputs, right.inputs),
            Terms.concat(left.columns, RexUtil.shift(right.columns, width)),
            keys));
  }

  private boolean isJoinedOn(List<List<Integer>> wanted) {
    Set<List<Integer>> different = new HashSet<>(wanted);
    return !wanted.isEmpty()
        && different.size() == wanted.size()
        && !different.contains(Collections.emptyList())
        && (inputs.size() == 1 || different.equals(new HashSet<>(keys)));
  }

  /** Returns the column of each input that an operand coalesces, or none if it is anything else. */
  private List<Integer> key(RexNode operand) {
    ImmutableBitSet.Builder found = ImmutableBitSet.builder();
    if (!coalesces(Terms.inline(operand, columns), found)) {
      return new ArrayList<>();
    }
    ImmutableBitSet read = found.build();
    List<Integer> key = new ArrayList<>();
    int offset = 0;
    for (RelNode input : inputs) {
      ImmutableBitSet own =
          read.intersect(ImmutableBitSet.range(offset, offset + Subplans.width(input)));
      if (own.cardinality() != 1) {
        return new ArrayList<>();
      }
      key.add(own.nth(0) - offset);
      offset += Subplans.width(input);
    }
    return key;
  }

  /** Recognises a value that is one of some columns, and NULL only if all of them are. */
  private static boolean coalesces(RexNode value, ImmutableBitSet.Builder columns) {
    if (value instanceof RexInputRef) {
      columns.set(((RexInputRef) value).getIndex());
      return true;
    }
    List<RexNode> operands = Plans.operands(value);
    if (Expressions.isCall(value, "coalesce") || Expressions.isCall(value, "nvl")) {
      return operands.stream().allMatch(operand -> coalesces(operand, columns));
    }
    if (!value.isA(SqlKind.CASE)) {
      return false;
    }
    if (operands.size() == 3 && tests(operands.get(0), SqlKind.IS_NULL, operands.get(2))) {
      return coalesces(operands.get(1), columns) && coalesces(operands.get(2), columns);
    }
    for (int i = 0; i + 1 < operands.size(); i += 2) {
      if (!tests(operands.get(i), SqlKind.IS_NOT_NULL, operands.get(i + 1))
          || !coalesces(operands.get(i + 1), columns)) {
        return false;
      }
    }
    return coalesces(operands.get(operands.size() - 1), columns);
  }

  private static boolean tests(RexNode condition, SqlKind kind, RexNode value) {
    return condition.isA(kind) && Plans.operands(condition).get(0).equals(value);
  }

  /** Returns the key columns of one input. */
  List<Integer> keysOf(int input) {
    return Terms.map(keys, key -> key.get(input));
  }
}
