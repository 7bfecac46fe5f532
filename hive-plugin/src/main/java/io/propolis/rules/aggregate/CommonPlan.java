package io.propolis.rules.aggregate;

import io.propolis.api.Costs;
import io.propolis.api.Plans;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Filters;
import io.propolis.api.plan.Joins;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import io.propolis.rules.common.Sources;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.linq4j.Ord;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * One plan from which the rows of several copies of a join can be picked, after Hive has pushed
 * other filters into each copy, pruned other columns, and chosen another order of inner joins.
 *
 * <p>Unlike a {@link Fusion}, it computes each value where its copy did, and has no other columns
 * than those that some copy needs.
 */
final class CommonPlan {
  final RelNode plan;

  /** Each copy as a view of the plan. */
  final List<Branch> copies;

  /** Whether no call that can fail meets a row that none of the copies gave to it. */
  final boolean safe;

  private CommonPlan(RelNode plan, List<Branch> copies, boolean safe) {
    this.plan = plan;
    this.copies = copies;
    this.safe = safe;
  }

  /**
   * Merges joins or aggregates, in the first one's order of joins. The views are what is needed of
   * each. In the result, their columns are plain references.
   */
  static Optional<CommonPlan> of(List<RelNode> cores, List<Branch> views) {
    return ofCores(cores).map(common -> common.under(views));
  }

  private static Optional<CommonPlan> ofParts(List<RelNode> parts) {
    return of(Terms.map(parts, Terms::core), Terms.map(parts, Branch::overCore));
  }

  private static Optional<CommonPlan> ofInputs(List<RelNode> cores, int input) {
    return ofParts(Terms.map(cores, core -> Plans.input(core, input)));
  }

  private static Optional<CommonPlan> ofCores(List<RelNode> cores) {
    RelNode first = cores.get(0);
    if (cores.stream().allMatch(it -> it.equals(first) || Sources.areSame(first, it))) {
      return Optional.of(
          new CommonPlan(first, Collections.nCopies(cores.size(), Branch.overCore(first)), true));
    }
    if (cores.stream().allMatch(CommonPlan::isInnerJoin)) {
      return ofInnerJoins(cores);
    }
    if (cores.stream().allMatch(it -> it instanceof Join && typeOf(it) == typeOf(first))) {
      return ofInputs(cores, 0)
          .flatMap(left -> ofInputs(cores, 1).flatMap(right -> joined(cores, left, right)));
    }
    return cores.stream().allMatch(it -> it instanceof Aggregate && canMerge((Aggregate) it))
        ? ofInputs(cores, 0).flatMap(input -> input.grouped(cores))
        : Optional.empty();
  }

  private static @Nullable JoinRelType typeOf(RelNode rel) {
    return rel instanceof Join ? ((Join) rel).getJoinType() : null;
  }

  private static boolean isInnerJoin(RelNode rel) {
    return typeOf(rel) == JoinRelType.INNER;
  }

  private boolean hasConditions() {
    return copies.stream().anyMatch(copy -> !copy.conditions.isEmpty());
  }

  /** Puts each copy's filters and projections on top, and keeps the rows that any of them wants. */
  private CommonPlan under(List<Branch> views) {
    List<Branch> restated = new ArrayList<>();
    Ord.forEach(views, (view, i) -> restated.add(copies.get(i).under(view)));
    List<RexNode> common = commonConditions(restated);
    List<Branch> own = Terms.map(restated, copy -> copy.without(common));

    // What a copy asks of an input has been tested there.
    List<List<RexNode>> wishes = new ArrayList<>();
    Ord.forEach(own, (copy, i) -> wishes.add(copy.without(copies.get(i).conditions).conditions));
    Calls calls = new Calls(plan);
    List<RexNode> wanted = new ArrayList<>(common);
    if (wishes.stream().noneMatch(List::isEmpty)) {
      wanted.add(calls.or(Terms.map(wishes, calls::and)));
    }

    List<RexNode> values = new ArrayList<>();
    UnaryOperator<RexNode> carry =
        value -> new RexInputRef(Terms.register(values, value), value.getType());
    List<Branch> carried = new ArrayList<>();
    for (Branch copy : own) {
      carried.add(
          new Branch(
              Terms.map(copy.columns, carry),
              Terms.map(
                  copy.conditions,
                  it ->
                      isTestedLate(it)
                          ? Expressions.substitute(it, carry::apply)
                          : carry.apply(it))));
    }
    RelNode project =
        Projections.of(
            Filters.of(plan, wanted),
            values.isEmpty() ? Collections.singletonList(calls.literal(0)) : values);
    return new CommonPlan(
        project,
        Terms.map(carried, copy -> copy.on(Calls.columnsOf(project))),
        safe && areSafe(own, common));
  }

  /**
   * Hive can estimate a plain condition only if it sees it. Of any other, the result is carried.
   */
  private static boolean isTestedLate(RexNode condition) {
    return !Costs.isCostly(condition)
        && !Expressions.contains(
            condition, part -> part instanceof RexInputRef && Expressions.isNested(part.getType()));
  }

  private static List<RexNode> commonConditions(List<Branch> copies) {
    List<RexNode> common = new ArrayList<>(copies.get(0).conditions);
    copies.forEach(copy -> common.retainAll(copy.conditions));
    return common;
  }

  /** A call that can fail needs a copy that has it, and that wants all rows. */
  private static boolean areSafe(List<Branch> copies, List<RexNode> common) {
    Set<RexNode> computed = new HashSet<>(common);
    Set<RexNode> proven = new HashSet<>();
    for (Branch copy : copies) {
      computed.addAll(Terms.concat(copy.columns, copy.conditions));
      if (copy.conditions.isEmpty()) {
        proven.addAll(Terms.concat(copy.columns, common));
      }
    }
    return computed.stream().allMatch(it -> proven.contains(it) || Expressions.isMovable(it));
  }

  /** The inputs of the copies are paired by their tables, whatever their order. */
  private static Optional<CommonPlan> ofInnerJoins(List<RelNode> joins) {
    List<List<RelNode>> inputs = Terms.map(joins, CommonPlan::inputsOf);
    int count = inputs.get(0).size();
    if (inputs.stream().anyMatch(it -> it.size() != count)) {
      return Optional.empty();
    }
    Outlines outlines = new Outlines();
    List<List<Integer>> ranked = Terms.map(inputs, outlines::order);
    List<Branch[]> views = Terms.map(joins, unused -> new Branch[count]);
    List<RelNode> merged = new ArrayList<>();
    boolean safe = true;
    int offset = 0;
    for (int input = 0; input < count; input++) {
      int rank = ranked.get(0).indexOf(input);
      List<RelNode> twins = new ArrayList<>();
      Ord.forEach(inputs, (own, copy) -> twins.add(own.get(ranked.get(copy).get(rank))));
      CommonPlan common = ofParts(twins).orElse(null);
      if (common == null) {
        return Optional.empty();
      }
      List<RexNode> columns = RexUtil.shift(Calls.columnsOf(common.plan), offset);
      Ord.forEach(
          common.copies,
          (view, copy) -> views.get(copy)[ranked.get(copy).get(rank)] = view.on(columns));
      merged.add(common.plan);
      safe &= common.safe;
      offset += columns.size();
    }
    List<Branch> copies = new ArrayList<>();
    Ord.forEach(
        joins, (join, copy) -> copies.add(viewOf(join, Arrays.asList(views.get(copy)).iterator())));
    List<RexNode> common = commonConditions(copies);
    copies.replaceAll(copy -> copy.without(common));
    RelNode plan = joinLike(joins.get(0), merged.iterator(), 0, new ArrayList<>(common));
    return crossProducts(plan) > crossProducts(joins.get(0))
        ? Optional.empty()
        : Optional.of(new CommonPlan(plan, copies, safe && areSafe(copies, common)));
  }

  private static long crossProducts(RelNode plan) {
    RelNode core = Terms.core(plan);
    return isInnerJoin(core)
        ? Plans.inputs(core).stream().mapToLong(CommonPlan::crossProducts).sum()
            + (Joins.isCrossProduct(core) ? 1 : 0)
        : 0;
  }

  /** Lists the inputs of a tree of inner joins, from left to right. */
  private static List<RelNode> inputsOf(RelNode tree) {
    RelNode core = Terms.core(tree);
    return isInnerJoin(core)
        ? Terms.concat(inputsOf(core.getInput(0)), inputsOf(core.getInput(1)))
        : Collections.singletonList(Plans.unwrap(tree));
  }

  /** Returns such a tree as a view of the cross product of its inputs, given the view of each. */
  private static Branch viewOf(RelNode tree, Iterator<Branch> inputs) {
    RelNode core = Terms.core(tree);
    if (!isInnerJoin(core)) {
      return inputs.next();
    }
    Branch pairs = viewOf(core.getInput(0), inputs).beside(viewOf(core.getInput(1), inputs));
    List<RexNode> conditions = Terms.concat(pairs.conditions, conjunctsOf(core, pairs));
    return new Branch(pairs.columns, conditions).under(Branch.overCore(tree));
  }

  /** Restates a join's condition on a view of its inputs, with each equality one way round. */
  private static List<RexNode> conjunctsOf(RelNode join, Branch pairs) {
    return Terms.map(
        RelOptUtil.conjunctions(Terms.inline(((Join) join).getCondition(), pairs.columns)),
        conjunct -> {
          if (!conjunct.isA(Expressions.EQUALITIES)) {
            return conjunct;
          }
          List<RexNode> sides = new ArrayList<>(Plans.operands(conjunct));
          sides.sort(Comparator.comparing(side -> Expressions.columns(side).nextSetBit(0)));
          return ((RexCall) conjunct).clone(conjunct.getType(), sides);
        });
  }

  /**
   * Joins other inputs in the order of such a tree. Each conjunct goes to the first join it fits.
   */
  private static RelNode joinLike(
      RelNode tree, Iterator<RelNode> inputs, int offset, List<RexNode> pending) {
    RelNode core = Terms.core(tree);
    if (!isInnerJoin(core)) {
      return inputs.next();
    }
    RelNode left = joinLike(core.getInput(0), inputs, offset, pending);
    RelNode right = joinLike(core.getInput(1), inputs, offset + Subplans.width(left), pending);
    ImmutableBitSet columns =
        ImmutableBitSet.range(offset, offset + Subplans.width(left) + Subplans.width(right));
    List<RexNode> own = new ArrayList<>(pending);
    own.removeIf(conjunct -> !columns.contains(Expressions.columns(conjunct)));
    pending.removeAll(own);
    return Joins.of(
        JoinRelType.INNER, left, right, new Calls(left).and(RexUtil.shift(own, -offset)));
  }

  /** Merges outer, semi or anti joins. No row may be a partner for only some of the copies. */
  private static Optional<CommonPlan> joined(
      List<RelNode> joins, CommonPlan left, CommonPlan right) {
    Join first = (Join) joins.get(0);
    JoinRelType type = first.getJoinType();
    List<RexNode> shifted = RexUtil.shift(Calls.columnsOf(right.plan), Subplans.width(left.plan));
    List<Branch> pairs = new ArrayList<>();
    Set<Set<RexNode>> conditions = new HashSet<>();
    for (Ord<RelNode> join : Ord.zip(joins)) {
      pairs.add(left.copies.get(join.i).beside(right.copies.get(join.i).on(shifted)));
      conditions.add(new HashSet<>(conjunctsOf(join.e, pairs.get(join.i))));
    }
    if (conditions.size() > 1
        || (Joins.pads(type, 0) && left.hasConditions())
        || ((Joins.pads(type, 1) || !type.projectsRight()) && right.hasConditions())) {
      return Optional.empty();
    }
    RexNode condition = Terms.inline(first.getCondition(), pairs.get(0).columns);
    RelNode plan = first.copy(first.getTraitSet(), condition, left.plan, right.plan, type, false);
    List<Branch> copies = new ArrayList<>();
    Ord.forEach(pairs, (pair, i) -> copies.add(pair.asOutput(joins.get(i), plan)));
    return Optional.of(
        new CommonPlan(
            plan,
            copies,
            left.safe && right.safe && areSafe(copies, Collections.singletonList(condition))));
  }

  private static boolean canMerge(Aggregate aggregate) {
    return Fusion.canMask(aggregate) && !aggregate.containsDistinctCall();
  }

  /** Merges aggregates that put the same rows into the same groups. */
  private Optional<CommonPlan> grouped(List<RelNode> aggregates) {
    List<RexNode> keys =
        new ArrayList<>(new LinkedHashSet<>(keysOf((Aggregate) aggregates.get(0), copies.get(0))));
    Grouping grouping = new Grouping(plan, keys);
    List<Branch> views = new ArrayList<>();
    for (Ord<Branch> copy : Ord.zip(copies)) {
      Aggregate aggregate = (Aggregate) aggregates.get(copy.i);
      List<RexNode> ownKeys = keysOf(aggregate, copy.e);
      if (hasConditions() || !new HashSet<>(ownKeys).equals(new HashSet<>(keys))) {
        return Optional.empty();
      }
      List<RexNode> columns = Terms.pick(Terms.map(ownKeys, keys::indexOf), grouping.keys());
      for (AggregateCall call : aggregate.getAggCallList()) {
        columns.add(grouping.addLike(call, Terms.pick(call.getArgList(), copy.e.columns)));
      }
      views.add(new Branch(columns, Collections.emptyList()));
    }
    return Optional.of(new CommonPlan(grouping.build(), views, safe));
  }

  private static List<RexNode> keysOf(Aggregate aggregate, Branch input) {
    return Terms.pick(aggregate.getGroupSet(), input.columns);
  }
}
