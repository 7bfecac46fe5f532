package io.propolis.rules.aggregate;

import io.propolis.api.Estimate;
import io.propolis.api.Plans;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Filters;
import io.propolis.api.plan.PlanSettings;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Pair;

/**
 * An aggregate with DISTINCT calls as two plain ones. The lower groups by each of the query's
 * grouping sets and each <em>subject</em>: a value of which duplicates are removed, such as the
 * user. Calls that take one subject under different conditions share its groups, and each gets a
 * flag that tells whether some row of the group met its condition.
 */
final class DistinctGroups {
  /** {@code GROUPING__ID} has one bit a key. */
  private static final int MAX_KEYS = Long.SIZE - 2;

  /** A condition is looked for in the aggregate's own projection, and in two subqueries. */
  private static final int MAX_PROJECTIONS = 3;

  final Aggregate aggregate;
  private final Calls calls;

  /** The rows, below the projections that compute the keys and arguments. */
  private final RelNode source;

  private final List<RexNode> columns;
  private final List<RexNode> keys;

  /** What the lower aggregate groups by, besides the keys. */
  private final List<RexNode> subjects = new ArrayList<>();

  /** For each column that a DISTINCT call reads, its subject's position, and its flag. */
  private final Map<Integer, Pair<Integer, RexNode>> arguments = new LinkedHashMap<>();

  DistinctGroups(Aggregate aggregate) {
    this.aggregate = aggregate;
    calls = new Calls(aggregate);
    RelNode rows = Plans.input(aggregate, 0);
    List<RexNode> values = Calls.columnsOf(rows);
    for (int depth = 0; depth < MAX_PROJECTIONS && Terms.canInline(values, rows); depth++) {
      values = Terms.inline(values, Plans.expressions(rows));
      rows = Plans.input(rows, 0);
    }
    source = rows;
    columns = values;
    keys = Terms.pick(aggregate.getGroupSet(), columns);
    Map<RexNode, List<Integer>> bySubject = new LinkedHashMap<>();
    for (List<Integer> read : AggregateCalls.distinctLists(aggregate)) {
      bySubject
          .computeIfAbsent(conditional(read.get(0)).value, unused -> new ArrayList<>())
          .add(read.get(0));
    }
    bySubject.forEach(this::addSubject);
  }

  private ConditionalValue conditional(int column) {
    return ConditionalValue.of(columns.get(column), calls).onPreservedSide(source, calls);
  }

  /** Rows that no call wants get the subject NULL, so that a rare condition makes few groups. */
  private void addSubject(RexNode value, List<Integer> readers) {
    List<ConditionalValue> forms =
        readers.size() == 1
            ? Collections.singletonList(ConditionalValue.always(columns.get(readers.get(0)), calls))
            : Terms.map(readers, this::conditional);
    RexNode subject =
        forms.stream().allMatch(ConditionalValue::isConditional)
            ? calls.onlyIf(calls.or(Terms.map(forms, form -> calls.isNotNull(form.flag))), value)
            : forms.get(0).value;
    int position = Terms.register(subjects, subject);
    for (int i = 0; i < readers.size(); i++) {
      arguments.put(readers.get(i), Pair.of(position, forms.get(i).flag));
    }
  }

  /** Returns whether some calls that differ in their arguments share their groups. */
  boolean sharesSubjects() {
    return subjects.size() < arguments.size();
  }

  int lowerSets() {
    return aggregate.getGroupSets().size() * subjects.size();
  }

  /** Estimates the finest groups of the lower aggregate. */
  Estimate groups(Statistics statistics) {
    RelNode all = Projections.of(source, Terms.concat(keys, subjects));
    return statistics.distinct(all, ImmutableBitSet.range(Subplans.width(all)));
  }

  Verdict correct() {
    List<RexNode> all = Terms.concat(keys, subjects);
    return TwoStages.canSplit(aggregate)
        .and(
            () ->
                AggregateCalls.distinctLists(aggregate).stream().allMatch(read -> read.size() == 1),
            "a DISTINCT call has several arguments")
        .and(
            () ->
                new HashSet<>(all).size() == all.size()
                    && Collections.disjoint(keys, Terms.pick(arguments.keySet(), columns)),
            "a key is repeated, or is the argument of a DISTINCT call")
        .and(
            () -> all.stream().noneMatch(key -> Expressions.columns(key).isEmpty()) || isSimple(),
            "a key of grouping sets is constant")
        .and(
            () ->
                !isSimple()
                    || aggregate.getAggCallList().stream().noneMatch(AggregateCalls::isGroupingId),
            "the query reads GROUPING__ID")
        .and(
            () -> lowerSets() == 1 || PlanSettings.of(aggregate).aggregatesMapSide,
            "hive.map.aggr is off, and grouping sets need it")
        .and(() -> all.size() <= MAX_KEYS, "there are too many keys for grouping sets")
        .and(() -> Terms.groupExactly(all), "a key would be floating-point or of a nested type");
  }

  private boolean isSimple() {
    return Aggregate.isSimple(aggregate);
  }

  /** Builds what replaces the aggregate. */
  RelNode build() {
    Grouping lower = new Grouping(source, Terms.concat(keys, subjects));
    List<RexNode> upperKeys = new ArrayList<>(lower.keys().subList(0, keys.size()));
    if (!isSimple()) {
      upperKeys.add(calls.call("div", idOf(lower), calls.bigint(1L << subjects.size())));
    }
    List<Optional<RexNode>> inputs =
        Terms.map(aggregate.getAggCallList(), call -> argumentFor(call, lower));
    Grouping upper = new Grouping(lower.build(sets()), upperKeys);
    boolean hasTotal = !isSimple() && aggregate.getGroupSets().contains(ImmutableBitSet.of());
    List<RexNode> results = new ArrayList<>(upper.keys().subList(0, keys.size()));
    for (int i = 0; i < inputs.size(); i++) {
      AggregateCall call = aggregate.getAggCallList().get(i);
      results.add(
          inputs.get(i).isPresent()
              ? result(call, inputs.get(i).get(), upper)
              : queryId(upper, hasTotal));
    }
    return Calls.conform(
        hasTotal ? withTotalOfNoRows(upper) : upper.build(), results, aggregate.getRowType());
  }

  private List<ImmutableBitSet> sets() {
    List<ImmutableBitSet> sets = new ArrayList<>();
    for (ImmutableBitSet set : aggregate.getGroupSets()) {
      ImmutableBitSet own = Terms.positions(set, aggregate.getGroupSet());
      for (int subject = 0; subject < subjects.size(); subject++) {
        sets.add(own.set(keys.size() + subject));
      }
    }
    return sets;
  }

  /** The subjects come last, so the id's low bits are theirs, and the others are the query's id. */
  private RexNode idOf(Grouping grouping) {
    return grouping.addLike(AggregateCalls.groupingId(source), Collections.emptyList());
  }

  /** Returns what the upper aggregate reads for a call. {@code GROUPING__ID} reads nothing. */
  private Optional<RexNode> argumentFor(AggregateCall call, Grouping lower) {
    if (AggregateCalls.isGroupingId(call)) {
      return Optional.empty();
    }
    List<RexNode> conditions = new ArrayList<>();
    int subject = 0;
    RexNode value;
    if (TwoStages.hasPartials(call)) {
      value = lower.add(AggregateCalls.nameOf(call), Terms.pick(call.getArgList(), columns));
    } else {
      Pair<Integer, RexNode> argument =
          Objects.requireNonNull(arguments.get(call.getArgList().get(0)));
      subject = argument.left;
      value = lower.keys().get(keys.size() + subject);
      if (!(argument.right instanceof RexLiteral)) {
        conditions.add(calls.isNotNull(lower.add("max", argument.right)));
      }
    }
    if (subjects.size() > 1) {
      long id =
          AggregateCalls.idOfSet(
              ImmutableBitSet.of(subject), ImmutableBitSet.range(subjects.size()));
      RexNode own = calls.call("&", idOf(lower), calls.bigint((1L << subjects.size()) - 1));
      conditions.add(calls.equal(own, calls.bigint(id)));
    }
    if (isDistinctCount(call)) {
      conditions.add(calls.isNotNull(value));
      value = calls.literal(1);
    }
    return Optional.of(conditions.isEmpty() ? value : calls.onlyIf(calls.and(conditions), value));
  }

  private static boolean isDistinctCount(AggregateCall call) {
    return call.isDistinct() && AggregateCalls.nameOf(call).equals("count");
  }

  private static RexNode result(AggregateCall call, RexNode argument, Grouping upper) {
    if (TwoStages.hasPartials(call)) {
      return upper.merge(call, argument);
    }
    return isDistinctCount(call)
        ? upper.add("count", argument)
        : upper.add(
            call.getAggregation(), false, Collections.singletonList(argument), call.getType());
  }

  private RexNode queryId(Grouping upper, boolean hasTotal) {
    RexNode id = upper.keys().get(keys.size());
    return hasTotal
        ? calls.caseWhen(hasNoRows(upper), calls.bigint((1L << keys.size()) - 1), id)
        : id;
  }

  private RexNode hasNoRows(Grouping upper) {
    return calls.equal(upper.add("count", Collections.emptyList()), calls.bigint(0));
  }

  /**
   * No rows have a grand total but no lower groups. So a total of those stands in, if it is empty.
   */
  private RelNode withTotalOfNoRows(Grouping upper) {
    RexNode wanted =
        calls.or(Arrays.asList(calls.equal(idOf(upper), calls.bigint(0)), hasNoRows(upper)));
    return Filters.of(
        upper.build(Arrays.asList(ImmutableBitSet.range(keys.size() + 1), ImmutableBitSet.of())),
        wanted);
  }
}
