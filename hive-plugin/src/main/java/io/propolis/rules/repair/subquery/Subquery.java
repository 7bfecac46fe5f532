package io.propolis.rules.repair.subquery;

import io.propolis.api.Hazards;
import io.propolis.api.Plans;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Nulls;
import io.propolis.api.plan.OuterColumns;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * A subquery, taken apart into a chain of operators over its WHERE clause over its FROM clause.
 *
 * <p>Hive lets only a subquery's own query block read the outer row. Under an EXISTS over an
 * aggregate, any block may. The chain then goes on into the subqueries of FROM, down to the last
 * filter that reads the outer row, or to a join or union whose inputs do.
 */
final class Subquery {

  final RexSubQuery call;

  /** The filter or projection that holds it. */
  final RelNode owner;

  /** The operators above the WHERE clause, the topmost first. */
  final List<RelNode> chain = new ArrayList<>();

  /** The conjuncts of WHERE, those of inner joins that read the outer row, and what they imply. */
  final List<RexNode> where = new ArrayList<>();

  final RelNode from;

  /** Whether it reads the outer row in a way that Hive's decorrelator must not meet. */
  final boolean isBeyondHive;

  Subquery(RexSubQuery call, RelNode owner) {
    this.call = call;
    this.owner = owner;
    isBeyondHive = OuterValues.areBeyondHiveIn(call.rel);
    RelNode rel = call.rel;
    while (rel.getInputs().size() == 1 && OuterValues.occurIn(rel)) {
      if (rel instanceof Filter && !isCorrelatedBelowFrom(rel.getInput(0))) {
        where.addAll(RelOptUtil.conjunctions(((Filter) rel).getCondition()));
      } else {
        chain.add(rel);
      }
      rel = rel.getInput(0);
    }
    from = withoutCorrelation(rel, 0);
    where.addAll(impliedNullTests());
  }

  private Subquery(Subquery whole, RexNode dropped) {
    call = whole.call;
    owner = whole.owner;
    from = whole.from;
    isBeyondHive = whole.isBeyondHive;
    where.addAll(whole.where);
    where.remove(dropped);
  }

  /** Returns FROM and WHERE alone, less one conjunct. */
  Subquery without(RexNode conjunct) {
    return new Subquery(this, conjunct);
  }

  /** Lists the subqueries of an operator, those in the operand of another among them. */
  static List<Subquery> of(RelNode owner) {
    Set<RexSubQuery> calls = new LinkedHashSet<>();
    for (RexNode expression : Plans.expressions(owner)) {
      expression.accept(
          new RexShuttle() {
            @Override
            public RexNode visitSubQuery(RexSubQuery call) {
              calls.add(call);
              return super.visitSubQuery(call);
            }
          });
    }
    return calls.stream().map(call -> new Subquery(call, owner)).collect(Collectors.toList());
  }

  private static boolean isCorrelatedBelowFrom(RelNode input) {
    return !(input instanceof Join) && OuterValues.occurIn(input);
  }

  private RelNode withoutCorrelation(RelNode rel, int offset) {
    if (!(rel instanceof Join)
        || ((Join) rel).getJoinType() != JoinRelType.INNER
        || !OuterValues.occurIn(rel)) {
      return rel;
    }
    Join join = (Join) rel;
    List<RexNode> own = new ArrayList<>();
    for (RexNode conjunct : RelOptUtil.conjunctions(join.getCondition())) {
      if (OuterValues.occurIn(conjunct)) {
        where.add(RexUtil.shift(conjunct, offset));
      } else {
        own.add(conjunct);
      }
    }
    return join.copy(
        join.getTraitSet(),
        new Calls(join).and(own),
        withoutCorrelation(join.getLeft(), offset),
        withoutCorrelation(join.getRight(), offset + Subplans.width(join.getLeft())),
        JoinRelType.INNER,
        false);
  }

  /**
   * Only a test at the scan takes the NULL partition of a text column for NULL. Hive derives one
   * from the join that it makes of a correlation, and could not through the aggregate of a repair.
   */
  private List<RexNode> impliedNullTests() {
    List<RexNode> columns = Calls.columnsOf(from);
    return where.stream()
        .filter(conjunct -> OuterValues.occurIn(conjunct) && !holdsSubquery(conjunct))
        .map(
            it ->
                OuterValues.replace(it, value -> new RexInputRef(columns.size(), value.getType())))
        .flatMap(conjunct -> Nulls.requiredBy(conjunct).clear(columns.size()).asList().stream())
        .distinct()
        .map(columns::get)
        .filter(it -> SqlTypeUtil.isCharacter(it.getType()) || SqlTypeUtil.isBoolean(it.getType()))
        .map(new Calls(from)::isNotNull)
        .collect(Collectors.toList());
  }

  /** Returns whether it is correlated, in a shape of which the repairs know Hive's faults. */
  boolean isPlainlyCorrelated() {
    return OuterValues.occurIn(call.rel)
        && !OuterValues.occurIn(from)
        && call.getOperands().size() <= 1
        && call.getOperands().stream().noneMatch(Subquery::holdsSubquery)
        && relevantChain().stream().allMatch(this::isKnown);
  }

  private boolean isKnown(RelNode rel) {
    if (rel instanceof Aggregate) {
      return true;
    }
    return !Subplans.isWindow(rel)
        && (rel instanceof Project || rel instanceof Filter || rel instanceof Sort)
        && !(globalAggregate().isPresent()
            && Plans.expressions(rel).stream().anyMatch(Subquery::holdsSubquery));
  }

  static boolean holdsSubquery(RexNode expression) {
    return Expressions.contains(expression, RexSubQuery.class::isInstance);
  }

  /** Returns the chain without what EXISTS cannot see: the select list, and a limit above zero. */
  List<RelNode> relevantChain() {
    int start = 0;
    while (call.isA(SqlKind.EXISTS) && start < chain.size() && keepsSomeRow(chain.get(start))) {
      start++;
    }
    return chain.subList(start, chain.size());
  }

  private static boolean keepsSomeRow(RelNode rel) {
    return rel instanceof Project || (rel instanceof Sort && keepsFirstRow((Sort) rel));
  }

  static boolean keepsFirstRow(Sort sort) {
    return (sort.offset == null || RexLiteral.intValue(sort.offset) == 0)
        && (sort.fetch == null || RexLiteral.intValue(sort.fetch) > 0);
  }

  /**
   * Returns the aggregate without GROUP BY, which gives a row even if WHERE keeps none, if all
   * above it can be stated as expressions on that row.
   */
  Optional<Aggregate> globalAggregate() {
    return aggregates()
        .filter(aggregate -> aggregate.getGroupCount() == 0)
        .findFirst()
        .filter(it -> !isBeyondHive || areFewAndRowWise(chain.subList(0, chain.indexOf(it))));
  }

  /** Each projection is inlined into the next, and may double it. */
  private static boolean areFewAndRowWise(List<RelNode> operators) {
    return operators.stream().allMatch(rel -> Subplans.isRowWise(rel) || rel instanceof Sort)
        && operators.stream().filter(Project.class::isInstance).count() <= 2
        && operators.stream()
            .flatMap(rel -> Plans.expressions(rel).stream())
            .allMatch(value -> Hazards.isDeterministic(value) && !holdsSubquery(value));
  }

  /** Returns whether an operator is another aggregate that gives a row even for no rows. */
  boolean isTotal(RelNode operator) {
    return operator instanceof Aggregate
        && ((Aggregate) operator).getGroupSets().contains(ImmutableBitSet.of())
        && !globalAggregate().filter(operator::equals).isPresent();
  }

  /** Returns whether the chain has one of those. */
  boolean hasTotal() {
    return chain.stream().anyMatch(this::isTotal);
  }

  private Stream<Aggregate> aggregates() {
    return chain.stream().filter(Aggregate.class::isInstance).map(Aggregate.class::cast);
  }

  /** Returns the end of the chain that is computed before the join with the outer rows. */
  List<RelNode> chainBeforeJoin() {
    List<RelNode> relevant = relevantChain();
    return relevant.subList(globalAggregate().map(relevant::indexOf).orElse(0), relevant.size());
  }

  /** Lists the distinct values that it reads from the outer row. */
  List<RexNode> outerValues() {
    return occurrences().distinct().collect(Collectors.toList());
  }

  /** Returns how often it reads an outer value. */
  long uses(RexNode value) {
    return occurrences().filter(value::equals).count();
  }

  private Stream<RexNode> occurrences() {
    List<RexNode> needed = occurrences(isBeyondHive ? chainBeforeJoin() : relevantChain());
    // The join wants a key, even if EXISTS cannot see the only one.
    return (needed.isEmpty() && isBeyondHive ? occurrences(chain) : needed).stream();
  }

  private List<RexNode> occurrences(List<RelNode> operators) {
    List<RexNode> expressions = new ArrayList<>(where);
    operators.forEach(rel -> expressions.addAll(OuterColumns.expressionsAt(rel)));
    OuterValues.expressionsOf(from).filter(OuterValues::occurIn).forEach(expressions::add);
    return OuterValues.in(expressions);
  }

  /** Returns whether a NULL outer value has no rows to join, or the value never is NULL. */
  boolean ignoresNull(RexNode value) {
    int slot = Subplans.width(from);
    RexNode condition =
        OuterValues.replace(
            new Calls(from).and(where),
            other -> new RexInputRef(other.equals(value) ? slot : slot + 1, other.getType()));
    return (Nulls.rejects(condition, ImmutableBitSet.of(slot)) && !hasTotal())
        || Nulls.isNotNull(OuterValues.on(owner.getInput(0), value), notNullOuterColumns());
  }

  /** Returns the outer columns that have a value in every row for which the subquery matters. */
  ImmutableBitSet notNullOuterColumns() {
    return Nulls.notNullColumns(owner instanceof Filter ? owner : owner.getInput(0));
  }

  /** Finds a conjunct of WHERE that compares an outer value with one of the subquery's own. */
  Optional<RexCall> comparison(RexNode value, Set<SqlKind> kinds) {
    return where.stream()
        .filter(
            conjunct ->
                conjunct.isA(kinds) && conjunct instanceof RexCall && !holdsSubquery(conjunct))
        .map(RexCall.class::cast)
        .filter(call -> call.getOperands().size() == 2 && call.getOperands().contains(value))
        .filter(call -> OuterValues.in(call).size() == 1)
        .findFirst();
  }

  /**
   * Returns whether a comparison with a column is an outer value's only use. Hive joins on those.
   */
  boolean isComparedOnce(RexNode value, Set<SqlKind> kinds) {
    return uses(value) == 1
        && comparison(value, kinds).filter(c -> !Expressions.columns(c).isEmpty()).isPresent();
  }

  /** Returns whether an outer column's only use is an equality with one of the subquery's. */
  boolean meetsBareColumn(RexNode value) {
    return value instanceof RexFieldAccess
        && isComparedOnce(value, Expressions.EQUALITIES)
        && comparison(value, Expressions.EQUALITIES)
            .filter(
                equality -> equality.getOperands().stream().anyMatch(RexInputRef.class::isInstance))
            .isPresent();
  }

  /**
   * Returns the column of an IN that can be one more key of the join with FROM, as it is in Hive's
   * own plan: only a hit matters, and no operator stands between.
   */
  Optional<RexNode> member() {
    return call.isA(SqlKind.IN)
            && isConjunct()
            && chain.size() == 1
            && chain.get(0) instanceof Project
        ? Optional.of(Plans.expressions(chain.get(0)).get(0))
            .filter(
                value ->
                    !OuterValues.occurIn(value)
                        && !holdsSubquery(value)
                        && Hazards.isDeterministic(value))
        : Optional.empty();
  }

  /** Returns whether a filter keeps a row only if the subquery is true, and uses it no further. */
  boolean isConjunct() {
    List<RexNode> readers = readers();
    return !readers.isEmpty() && readers.stream().allMatch(call::equals);
  }

  /** Returns whether a filter keeps a row only if the subquery is false, and uses it no further. */
  boolean isNegatedConjunct() {
    List<RexNode> readers = readers();
    return !readers.isEmpty()
        && readers.stream()
            .allMatch(c -> c.isA(SqlKind.NOT) && ((RexCall) c).getOperands().contains(call));
  }

  private List<RexNode> readers() {
    List<RexNode> conjuncts = new ArrayList<>();
    if (owner instanceof Filter) {
      conjuncts.addAll(RelOptUtil.conjunctions(((Filter) owner).getCondition()));
      conjuncts.removeIf(conjunct -> !Expressions.contains(conjunct, call::equals));
    }
    return conjuncts;
  }
}
