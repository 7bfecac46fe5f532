package io.propolis.rules.repair.subquery;

import io.propolis.api.Hazards;
import io.propolis.api.Plans;
import io.propolis.api.RepairRule;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Filters;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.tools.RelBuilder;

/**
 * Decorrelates one kind of subquery before Hive does it wrongly. All other subqueries are left to
 * Hive. Each firing removes subqueries and adds none, so the rule stops.
 *
 * <p>A subquery that {@link Subquery#isBeyondHive} goes to whichever of these rules meets it first.
 */
abstract class SubqueryRepair extends RepairRule<RelNode> {
  private final Predicate<Subquery> faulty;

  /**
   * Creates the repair.
   *
   * @param faulty tells the correlated subqueries that Hive gets wrong
   */
  SubqueryRepair(Predicate<Subquery> faulty, String summary) {
    super(RelNode.class, rel -> holds(rel, faulty), summary);
    this.faulty = faulty;
  }

  @Override
  protected final Optional<RelNode> match(RelOptRuleCall call) {
    return isEndangered(Objects.requireNonNull(call.getPlanner().getRoot()))
        ? Optional.of(call.rel(0))
        : Optional.empty();
  }

  /** Adds a condition on the whole plan to that on the subquery. */
  boolean isEndangered(RelNode plan) {
    return true;
  }

  @Override
  protected final RelNode rewrite(RelNode owner, RelBuilder builder) {
    RelNode input = owner.getInput(0);
    // What these give depends on the size of their input, and must be the same in a copy.
    return Copies.subqueries(input).anyMatch(below -> below.isBeyondHive)
        ? repair(Subplans.withInput(owner, 0, repairAll(input, other -> false)), faulty)
        : repair(owner, faulty);
  }

  /** Looks into the subqueries too, whose operators the planner does not visit. */
  private static boolean holds(RelNode owner, Predicate<Subquery> faulty) {
    return (owner instanceof Filter || owner instanceof Project)
        && Subquery.of(owner).stream()
            .anyMatch(
                subquery ->
                    subquery.isBeyondHive
                        || strategy(subquery, faulty).isPresent()
                        || Plans.nodes(subquery.call.rel).stream()
                            .anyMatch(rel -> holds(rel, faulty)));
  }

  private static Optional<Strategy> strategy(Subquery subquery, Predicate<Subquery> faulty) {
    return subquery.isBeyondHive || (subquery.isPlainlyCorrelated() && faulty.test(subquery))
        ? Strategy.of(subquery)
        : Optional.empty();
  }

  private static RelNode repairAll(RelNode plan, Predicate<Subquery> faulty) {
    // A repair brings the subqueries that were nested in the repaired ones into the plan.
    return Plans.editBottomUp(
        plan, rel -> holds(rel, faulty) ? repairAll(repair(rel, faulty), faulty) : rel);
  }

  private static RelNode repair(RelNode owner, Predicate<Subquery> faulty) {
    List<RexNode> expressions = new ArrayList<>(Plans.expressions(owner));
    RelNode input = owner.getInput(0);
    if (owner instanceof Filter) {
      // The joins of an old-style FROM list are in WHERE, and must precede the new ones.
      List<RexNode> rest = RelOptUtil.conjunctions(expressions.get(0));
      List<RexNode> plain =
          rest.stream().filter(SubqueryRepair::isPlain).collect(Collectors.toList());
      rest.removeAll(plain);
      input = Filters.of(input, new Calls(owner).and(plain));
      expressions.set(0, new Calls(owner).and(rest));
    }
    RelNode outer = input;
    // Hive's decorrelator cannot meet one correlated subquery in two places.
    Decorrelation decorrelation =
        new Decorrelation(
            input,
            subquery ->
                repairAll(
                    Copies.outerValues(subquery, outer).orElseThrow(AssertionError::new),
                    any -> true));
    Map<RexSubQuery, RexNode> values = new HashMap<>();
    for (Subquery subquery : Subquery.of(owner)) {
      boolean isShownTotal = owner instanceof Project && subquery.globalAggregate().isPresent();
      strategy(subquery, faulty)
          .map(way -> decorrelation.valueOf(subquery, way))
          .map(value -> isShownTotal ? asWideAsOriginal(value, new Calls(owner)) : value)
          .ifPresent(value -> values.put(subquery.call, value));
      if (subquery.isBeyondHive) {
        values.computeIfAbsent(subquery.call, unfit -> AssumedExists.in(subquery));
      }
    }
    expressions.replaceAll(expression -> replace(expression, values, faulty));
    RelNode joined = decorrelation.joined();
    return owner instanceof Filter
        ? Calls.conform(Filters.of(joined, expressions.get(0)), owner.getRowType())
        : Calls.conform(joined, expressions, owner.getRowType());
  }

  /**
   * Hive's own plan chooses between an aggregate's value and a NULL of type DECIMAL(10, 0), which
   * widens the result. That shows only for a CASE, whose literals lose their type in the AST.
   */
  private static RexNode asWideAsOriginal(RexNode value, Calls calls) {
    RelDataType type = value.getType();
    RelDataType ofNull = calls.type(SqlTypeName.DECIMAL);
    return SqlTypeUtil.isDecimal(type)
            && type.getPrecision() - type.getScale() >= ofNull.getPrecision()
            && Plans.parts(value).stream().anyMatch(part -> part.isA(SqlKind.CASE))
        ? calls.call("nvl", value, calls.nullOf(ofNull))
        : value;
  }

  static boolean isPlain(RexNode conjunct) {
    return !Subquery.holdsSubquery(conjunct)
        && !OuterValues.occurIn(conjunct)
        && Hazards.isDeterministic(conjunct);
  }

  private static RexNode replace(
      RexNode expression, Map<RexSubQuery, RexNode> values, Predicate<Subquery> faulty) {
    return expression.accept(
        new RexShuttle() {
          @Override
          public RexNode visitSubQuery(RexSubQuery call) {
            RexNode value = values.get(call);
            return value != null
                ? value
                : ((RexSubQuery) super.visitSubQuery(call)).clone(repairAll(call.rel, faulty));
          }
        });
  }
}
