package io.propolis.rules.expression;

import io.propolis.api.Costs;
import io.propolis.api.Estimate;
import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Plans;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Filters;
import io.propolis.api.plan.PlanSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.Pair;

/**
 * Spells out a list of tuples that has CHAR or VARCHAR values. Hive cannot vectorize such a list,
 * and then runs the whole vertex in row mode, with its scan and joins. It makes these lists itself,
 * from an OR.
 *
 * <pre>
 * Filter((a, b) IN (('x', 1), ('y', 2)))  =&gt;  Filter(a = 'x' AND b = 1 OR a = 'y' AND b = 2)
 * </pre>
 *
 * <p>Both forms are true for just the rows that equal a tuple. They differ in FALSE and NULL, so
 * the list must be a conjunct of a filter, and hold no NULL. The rule runs last, since Hive would
 * make the list again, and stops because it leaves none.
 */
final class ExpandTupleList extends HiveRule<ExpandTupleList.Lookup> {
  ExpandTupleList() {
    super(
        Patterns.any(Filter.class),
        "Spells out an IN list of tuples with CHAR or VARCHAR values, so that it is vectorized");
  }

  @Override
  protected Optional<Lookup> match(RelOptRuleCall call) {
    Filter filter = call.rel(0);
    return RelOptUtil.conjunctions(filter.getCondition()).stream()
        .filter(ExpandTupleList::isListOfTuples)
        .map(list -> new Lookup(filter, list))
        .filter(lookup -> lookup.fields.stream().anyMatch(ExpandTupleList::hasLength))
        .findFirst();
  }

  private static boolean isListOfTuples(RexNode conjunct) {
    return Expressions.isCall(conjunct, "in")
        && Plans.operands(conjunct).stream().allMatch(tuple -> tuple.isA(SqlKind.ROW));
  }

  private static boolean hasLength(RexNode field) {
    return SqlTypeUtil.isCharacter(field.getType())
        && field.getType().getPrecision() != Integer.MAX_VALUE;
  }

  @Override
  protected Verdict correct(Lookup lookup) {
    return Verdict.require(
            lookup.fields.stream()
                .allMatch(
                    it -> it instanceof RexInputRef && Expressions.hasExactEquality(it.getType())),
            "a field is computed, floating-point or nested")
        .and(
            () ->
                lookup.tuples.stream()
                    .flatMap(List::stream)
                    .allMatch(it -> it instanceof RexLiteral && !RexUtil.isNull(it)),
            "a value is NULL, or no constant");
  }

  @Override
  protected Verdict pays(Lookup lookup, Statistics statistics) {
    Estimate row = Estimate.real(1);
    return Verdict.require(
            PlanSettings.of(lookup.filter).vectorizes, "the session does not vectorize")
        .and(
            () ->
                Costs.saves(
                    Costs.ofRowMode(row),
                    Estimate.real(Costs.of(lookup.disjunction())),
                    "the list is long"));
  }

  @Override
  protected RelNode rewrite(Lookup lookup, RelBuilder builder) {
    List<RexNode> conjuncts = RelOptUtil.conjunctions(lookup.filter.getCondition());
    conjuncts.set(conjuncts.indexOf(lookup.list), lookup.disjunction());
    return Filters.of(lookup.filter.getInput(), conjuncts);
  }

  /** A list of tuples in a filter. */
  static final class Lookup {
    final Filter filter;
    final RexNode list;
    final List<RexNode> fields;
    final List<List<RexNode>> tuples;

    Lookup(Filter filter, RexNode list) {
      this.filter = filter;
      this.list = list;
      tuples = Plans.operands(list).stream().map(Plans::operands).collect(Collectors.toList());
      fields = tuples.remove(0);
    }

    RexNode disjunction() {
      Calls calls = new Calls(filter);
      List<RexNode> branches = new ArrayList<>();
      for (List<RexNode> tuple : tuples) {
        List<RexNode> equalities = new ArrayList<>();
        Pair.forEach(fields, tuple, (field, value) -> equalities.add(calls.equal(field, value)));
        branches.add(calls.and(equalities));
      }
      return calls.or(branches);
    }
  }
}
