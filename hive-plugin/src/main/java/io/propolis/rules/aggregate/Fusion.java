package io.propolis.rules.aggregate;

import io.propolis.api.Hazards;
import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Filters;
import io.propolis.api.plan.Inlining;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import io.propolis.rules.common.Sources;
import io.propolis.rules.common.StringOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexNode;

/**
 * One plan from which the rows of two can be picked. Two plans fuse if, projections and filters
 * aside, they are the same tree of joins, unions and aggregates over the same sources.
 *
 * <p>Where their filters differ, the fused plan keeps the rows that either wants, and each {@link
 * Branch} remembers its own conditions until an aggregate takes them in: each function then sees
 * NULL, which it skips, in place of the other branch's rows, and a count tells which branch has the
 * group at all.
 */
final class Fusion {
  final RelNode plan;
  final Branch first;
  final Branch second;

  /** Whether every expression may be evaluated once for both, and on the rows of either. */
  final boolean safe;

  private Fusion(RelNode plan, Branch first, Branch second, boolean safe) {
    this.plan = plan;
    this.first = first;
    this.second = second;
    this.safe = safe;
  }

  /** Fuses two plans, if they are alike enough, and their projections can be merged. */
  static Optional<Fusion> of(RelNode a, RelNode b) {
    return Terms.core(a).getClass() == Terms.core(b).getClass()
            && Inlining.staysSmall(a)
            && Inlining.staysSmall(b)
        ? ofParts(a, b)
        : Optional.empty();
  }

  private static Optional<Fusion> ofParts(RelNode a, RelNode b) {
    return ofCores(Terms.core(a), Terms.core(b))
        .map(cores -> cores.under(Branch.overCore(a), Branch.overCore(b)));
  }

  private static Optional<Fusion> ofCores(RelNode a, RelNode b) {
    if (a.getClass() != b.getClass() || a.getInputs().size() != b.getInputs().size()) {
      return Optional.empty();
    }
    if (a.equals(b) || Sources.areSame(a, b)) {
      Branch whole = Branch.overCore(a);
      return Optional.of(new Fusion(a, whole, whole, Hazards.isRepeatable(a)));
    }
    if (!(a instanceof Aggregate || a instanceof Join || a instanceof Union)) {
      return Optional.empty();
    }
    List<Fusion> inputs = new ArrayList<>();
    for (int i = 0; i < a.getInputs().size(); i++) {
      Optional<Fusion> input = ofParts(a.getInput(i), b.getInput(i));
      if (!input.isPresent()) {
        return input;
      }
      inputs.add(input.get());
    }
    if (a instanceof Aggregate) {
      return inputs.get(0).grouped((Aggregate) a, (Aggregate) b);
    }
    return a instanceof Join
        ? joined((Join) a, (Join) b, inputs.get(0), inputs.get(1))
        : united((Union) a, (Union) b, inputs);
  }

  private boolean hasConditions() {
    return !first.conditions.isEmpty() || !second.conditions.isEmpty();
  }

  /** Puts each plan's projections and filters back on top. */
  private Fusion under(Branch aboveFirst, Branch aboveSecond) {
    Branch a = aboveFirst.on(first.columns);
    Branch b = aboveSecond.on(second.columns);
    List<RexNode> common = new ArrayList<>(a.conditions);
    common.retainAll(b.conditions);
    List<RexNode> onlyA = without(a.conditions, common);
    List<RexNode> onlyB = without(b.conditions, common);
    Calls calls = new Calls(plan);
    List<RexNode> wanted = new ArrayList<>(common);
    if (!onlyA.isEmpty() && !onlyB.isEmpty()) {
      wanted.add(calls.or(Arrays.asList(calls.and(onlyA), calls.and(onlyB))));
    }
    List<RexNode> computed = Terms.concat(a.columns, b.columns);
    computed.addAll(Terms.concat(onlyA, onlyB));
    boolean sameRows = !hasConditions() && onlyA.isEmpty() && onlyB.isEmpty();
    return new Fusion(
        Filters.of(plan, wanted),
        new Branch(a.columns, Terms.concat(first.conditions, onlyA)),
        new Branch(b.columns, Terms.concat(second.conditions, onlyB)),
        safe && canShare(common, !hasConditions()) && canShare(computed, sameRows));
  }

  private static List<RexNode> without(List<RexNode> conjuncts, List<RexNode> unwanted) {
    List<RexNode> rest = new ArrayList<>(conjuncts);
    rest.removeAll(unwanted);
    // The disjunction that an earlier fusion left would otherwise double with each further one.
    for (int i = rest.size() - 1; i >= 0; i--) {
      RexNode conjunct = rest.remove(i);
      if (!Branch.follows(conjunct, rest)) {
        rest.add(i, conjunct);
      }
    }
    return rest;
  }

  private static boolean canShare(List<RexNode> expressions, boolean onSameRows) {
    return expressions.stream()
        .allMatch(onSameRows ? Hazards::isDeterministic : Expressions::isMovable);
  }

  private Optional<Fusion> grouped(Aggregate a, Aggregate b) {
    List<RexNode> keys = Terms.pick(a.getGroupSet(), first.columns);
    List<RexNode> otherKeys = Terms.pick(b.getGroupSet(), second.columns);
    if (!canMask(a)
        || !canMask(b)
        || !Terms.groupExactly(keys)
        || !new HashSet<>(keys).equals(new HashSet<>(otherKeys))) {
      return Optional.empty();
    }
    List<RexNode> distinctKeys = new ArrayList<>(new LinkedHashSet<>(keys));
    Grouping grouping = new Grouping(plan, distinctKeys);
    Branch ofA = grouped(a, first, grouping, distinctKeys);
    Branch ofB = grouped(b, second, grouping, distinctKeys);
    return Optional.of(new Fusion(grouping.build(), ofA, ofB, safe));
  }

  static boolean canMask(Aggregate aggregate) {
    return Aggregate.isSimple(aggregate)
        && StringOrder.canMove(aggregate)
        && aggregate.getAggCallList().stream()
            .allMatch(
                call ->
                    AggregateCalls.isStandard(call.getAggregation())
                        && call.getArgList().stream()
                            .map(column -> Subplans.typeOf(aggregate.getInput(), column))
                            .noneMatch(Expressions::isNested));
  }

  private Branch grouped(Aggregate aggregate, Branch input, Grouping grouping, List<RexNode> keys) {
    Calls calls = new Calls(plan);
    List<RexNode> ownKeys = Terms.pick(aggregate.getGroupSet(), input.columns);
    List<RexNode> columns = Terms.pick(Terms.map(ownKeys, keys::indexOf), grouping.keys());
    RexNode anyRow = input.mask(calls.literal(1), calls);
    for (AggregateCall call : aggregate.getAggCallList()) {
      List<RexNode> arguments =
          Terms.map(call.getArgList(), i -> input.mask(input.columns.get(i), calls));
      boolean countsRows = arguments.isEmpty() && !input.conditions.isEmpty();
      columns.add(countsRows ? grouping.add("count", anyRow) : grouping.addLike(call, arguments));
    }
    // Without keys there is a row even for no rows.
    return new Branch(
        columns,
        keys.isEmpty() || input.conditions.isEmpty()
            ? Collections.emptyList()
            : Collections.singletonList(
                calls.call(">", grouping.add("count", anyRow), calls.bigint(0))));
  }

  private static Optional<Fusion> joined(Join a, Join b, Fusion leftInput, Fusion rightInput) {
    JoinRelType type = a.getJoinType();
    boolean padsLeft = type.generatesNullsOnLeft();
    boolean padsRight = type.generatesNullsOnRight();
    // A row of the other branch must not count as the partner that spares a row its padding.
    if (type != b.getJoinType()
        || (padsLeft && leftInput.hasConditions())
        || ((padsRight || !type.projectsRight()) && rightInput.hasConditions())) {
      return Optional.empty();
    }
    Fusion left = padsLeft ? leftInput.computed() : leftInput;
    Fusion right = padsRight ? rightInput.computed() : rightInput;
    List<RexNode> both = Terms.sideBySide(left.plan, right.plan);
    List<RexNode> shifted = both.subList(Subplans.width(left.plan), both.size());
    Branch ofA = left.first.beside(right.first.on(shifted));
    Branch ofB = left.second.beside(right.second.on(shifted));
    RexNode condition = Terms.inline(a.getCondition(), ofA.columns);
    if (!conjuncts(condition).equals(conjuncts(Terms.inline(b.getCondition(), ofB.columns)))) {
      return Optional.empty();
    }
    RelNode plan = a.copy(a.getTraitSet(), condition, left.plan, right.plan, type, false);
    boolean sameRows = !left.hasConditions() && !right.hasConditions();
    return Optional.of(
        new Fusion(
            plan,
            ofA.asOutput(a, plan),
            ofB.asOutput(b, plan),
            left.safe && right.safe && canShare(Collections.singletonList(condition), sameRows)));
  }

  private static Set<RexNode> conjuncts(RexNode condition) {
    return new HashSet<>(RelOptUtil.conjunctions(condition));
  }

  /** Computes the columns now, so that padding makes them NULL. Neither branch has conditions. */
  private Fusion computed() {
    List<RexNode> values =
        new ArrayList<>(new LinkedHashSet<>(Terms.concat(first.columns, second.columns)));
    RelNode project = Projections.of(plan, values);
    Function<Branch, Branch> above =
        branch ->
            new Branch(
                Terms.pick(Terms.map(branch.columns, values::indexOf), Calls.columnsOf(project)),
                branch.conditions);
    return new Fusion(project, above.apply(first), above.apply(second), safe);
  }

  private static Optional<Fusion> united(Union a, Union b, List<Fusion> inputs) {
    if (!a.all || !b.all) {
      return Optional.empty();
    }
    // Each column of the fused union, as its value in every input.
    List<List<RexNode>> columns = new ArrayList<>();
    List<Integer> ofA = register(a, Terms.map(inputs, input -> input.first), columns);
    List<Integer> ofB = register(b, Terms.map(inputs, input -> input.second), columns);
    List<RelNode> projections = new ArrayList<>();
    for (int i = 0; i < inputs.size(); i++) {
      int input = i;
      projections.add(
          Projections.of(inputs.get(i).plan, Terms.map(columns, column -> column.get(input))));
    }
    RelNode plan = a.copy(a.getTraitSet(), projections, true);
    return Optional.of(
        new Fusion(
            plan,
            picked(plan, ofA, Subplans.width(a)),
            picked(plan, ofB, Subplans.width(b)),
            inputs.stream().allMatch(input -> input.safe)));
  }

  /** Adds a union's columns and, if it does not want every row, one that says which it wants. */
  private static List<Integer> register(
      Union union, List<Branch> inputs, List<List<RexNode>> columns) {
    Calls calls = new Calls(union);
    List<Integer> positions = new ArrayList<>();
    for (RelDataTypeField field : union.getRowType().getFieldList()) {
      positions.add(
          Terms.register(
              columns,
              Terms.map(
                  inputs, in -> calls.cast(in.columns.get(field.getIndex()), field.getType()))));
    }
    if (inputs.stream().anyMatch(input -> !input.conditions.isEmpty())) {
      positions.add(Terms.register(columns, Terms.map(inputs, in -> calls.and(in.conditions))));
    }
    return positions;
  }

  private static Branch picked(RelNode plan, List<Integer> positions, int width) {
    List<RexNode> all = Terms.pick(positions, Calls.columnsOf(plan));
    return new Branch(all.subList(0, width), all.subList(width, all.size()));
  }
}
