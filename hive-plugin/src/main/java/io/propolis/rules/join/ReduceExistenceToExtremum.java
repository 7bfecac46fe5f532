package io.propolis.rules.join;

import io.propolis.api.Costs;
import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Plans;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Comparison;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Filters;
import io.propolis.api.plan.JoinKeys;
import io.propolis.api.plan.Subplans;
import io.propolis.api.plan.UniqueKeys;
import io.propolis.rules.common.JoinPlan;
import io.propolis.rules.common.Operators;
import io.propolis.rules.common.RequiredColumns;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Answers "is there a partner with a greater, lesser or different value" from the extremes of each
 * key.
 *
 * <pre>
 * SemiJoin(a.k = b.k AND a.v &lt; b.v)        Join(a.k = b.k AND a.v &lt; b.hi)
 *   a                                 =&gt;     a
 *   b                                        Aggregate(k; max(v) hi) b
 * </pre>
 *
 * <p>Some value of a group is greater than x just if its maximum is, and some value differs from x
 * just if its minimum or its maximum does. The extremes skip NULL, which no comparison accepts
 * either; a group with only NULLs, like a missing group, gives no partner. A row finds at most one
 * group, so none is repeated. An anti join becomes an outer join that keeps the rows for which the
 * comparison is not true. Where only the keys of {@code a} are needed, without duplicates, {@code
 * a} is reduced in the same way.
 *
 * <p>There must be just one inequality, since two could be met by different rows. Keys and values
 * must be compared as they are grouped and sorted, which rules out floating point, with its NaN.
 *
 * <p>It pays when a row would be compared with several others, and always if there is no key. The
 * new join compares with an aggregate that has one row a key, which the rule leaves alone, so it
 * stops.
 */
final class ReduceExistenceToExtremum extends HiveRule<ReduceExistenceToExtremum.Question> {
  ReduceExistenceToExtremum() {
    super(
        Patterns.any(RelNode.class, rel -> rel instanceof Join || rel instanceof Filter),
        "Answers EXISTS with <>, < or > from each key's minimum and maximum");
  }

  @Override
  protected Optional<Question> match(RelOptRuleCall call) {
    RelNode top = call.rel(0);
    RelNode below = top instanceof Filter ? Plans.input(top, 0) : top;
    if (!(below instanceof Join)
        || JoinPlan.of((Join) below).comparisons().stream().allMatch(Comparison::isEquality)) {
      return Optional.empty();
    }
    Optional<Existence> existence =
        top instanceof Filter
            ? Existence.below((Filter) top, (Join) below, RequiredColumns.of(call))
            : Existence.of((Join) below, RequiredColumns.of(call));
    return existence
        .map(found -> new Question(top, found))
        .filter(question -> !question.isReduced());
  }

  @Override
  protected Verdict correct(Question question) {
    JoinPlan plan = question.plan;
    long others =
        plan.conjuncts.stream().filter(it -> plan.reads(0, it) && plan.reads(1, it)).count()
            - plan.keys().size();
    return Verdict.require(others == 1, "more than one conjunct beside the keys reads both sides")
        .and(
            () -> plan.comparisons().stream().allMatch(Comparison::isExact),
            "the values are floating point, or are converted to be compared")
        .and(
            () -> Expressions.isMovable(plan.condition()),
            "the condition is not deterministic, or could fail on other rows");
  }

  @Override
  protected Verdict pays(Question question, Statistics statistics) {
    if (question.plan.keys().isEmpty()) {
      // One row takes the place of a side of a cross product, which cannot lose.
      return Verdict.yes();
    }
    return new Costs(statistics).saves(question.top, build(question), "a key has too few rows");
  }

  @Override
  protected RelNode rewrite(Question question, RelBuilder builder) {
    return build(question);
  }

  private static RelNode build(Question question) {
    Existence existence = question.existence;
    if (question.needsOnlyKeys()) {
      return matchingKeys(question);
    }
    RelNode kept = keptRows(question);
    if (question.top instanceof Filter) {
      RelNode padded = JoinPlan.of(existence.join).pad(existence.side, kept);
      return Subplans.withInput(
          question.top, 0, Calls.conform(padded, existence.join.getRowType()));
    }
    return existence.required.standIn(existence.join, existence.side, kept);
  }

  /** Returns the rows of the left input that pass the test, with more columns after their own. */
  private static RelNode keptRows(Question question) {
    JoinPlan plan = question.plan;
    Extremes right = new Extremes(plan, 1, question.inequality);
    boolean anti = plan.type == JoinRelType.ANTI;
    JoinPlan join = JoinPlan.of(anti ? JoinRelType.LEFT : JoinRelType.INNER, plan.left, right.rows);
    for (Comparison key : plan.keys()) {
      join =
          join.and(key.between(plan.left, key.value(0), plan.joined(1, right.key(key.value(1)))));
    }
    RelNode pairs = join.build();
    List<RexNode> hits = new ArrayList<>();
    for (RexNode extreme : right.values()) {
      int column = plan.offset(1) + ((RexInputRef) extreme).getIndex();
      hits.add(
          question.inequality.between(
              pairs, question.inequality.value(0), Operators.column(pairs, column)));
    }
    List<RexNode> conditions = new ArrayList<>(plan.conjuncts);
    conditions.removeIf(conjunct -> plan.reads(1, conjunct));
    conditions.add(plan.calls.or(hits));
    RexNode exists = plan.calls.and(conditions);
    return anti ? Filters.of(pairs, plan.calls.isNotTrue(exists)) : join.and(exists).build();
  }

  /**
   * Compares the extremes of both inputs: for {@code <>}, each minimum with the other's maximum.
   */
  private static RelNode matchingKeys(Question question) {
    JoinPlan plan = question.plan;
    Extremes left = new Extremes(plan, 0, question.inequality);
    Extremes right = new Extremes(plan, 1, question.inequality);
    JoinPlan join = JoinPlan.of(JoinRelType.INNER, left.rows, right.rows);
    for (Comparison key : plan.keys()) {
      join =
          join.and(
              key.between(
                  plan.left, left.key(key.value(0)), join.joined(1, right.key(key.value(1)))));
    }
    List<RexNode> hits = new ArrayList<>();
    int count = left.values().size();
    for (int i = 0; i < count; i++) {
      RexNode opposite = join.joined(1, right.values().get(count - 1 - i));
      hits.add(question.inequality.between(plan.left, left.values().get(i), opposite));
    }
    Existence existence = question.existence;
    return existence.required.standIn(
        existence.join,
        join.and(plan.calls.or(hits)).build(),
        column -> {
          int own = JoinKeys.positionIn(existence.join, existence.side, column).getAsInt();
          return left.positionOf(Operators.column(plan.left, own));
        });
  }

  /** A test of existence with an inequality. */
  static final class Question {
    /** The join, or the filter that makes it an anti join. */
    final RelNode top;

    final Existence existence;
    final JoinPlan plan;
    final Comparison inequality;

    Question(RelNode top, Existence existence) {
      this.top = top;
      this.existence = existence;
      this.plan = existence.plan;
      this.inequality =
          plan.comparisons().stream()
              .filter(comparison -> !comparison.isEquality())
              .findFirst()
              .orElseThrow(IllegalStateException::new);
    }

    boolean isReduced() {
      ImmutableBitSet.Builder keys = ImmutableBitSet.builder();
      Extremes.keysOf(plan, 1).forEach(key -> UniqueKeys.source(key).ifPresent(keys::set));
      return UniqueKeys.isUniqueWhereNotNull(plan.right, keys.build());
    }

    boolean needsOnlyKeys() {
      List<RexNode> keys = Extremes.keysOf(plan, 0);
      return plan.type == JoinRelType.SEMI
          && existence.required.ignoresDuplicates
          && plan.conjuncts.stream().noneMatch(it -> Expressions.columns(it).isEmpty())
          && existence.required.columnsIn(existence.join, existence.side).asList().stream()
              .allMatch(column -> keys.contains(Operators.column(plan.left, column)));
    }
  }
}
