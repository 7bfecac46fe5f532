package io.propolis.rules.expression;

import io.propolis.api.Costs;
import io.propolis.api.Estimate;
import io.propolis.api.Hazards;
import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Plans;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Subplans;
import io.propolis.api.plan.Users;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.tools.RelBuilder;

/**
 * Replaces the lateral view of a short array that is written out, as for several periods at once or
 * to turn columns into rows. Hive runs a lateral view, and all of its vertex, in row mode.
 *
 * <pre>
 * LateralView(explode(array(1, 7)))      UnionAll
 *   t                               =&gt;     Project(t.*, 1) t
 *                                          Project(t.*, 7) t
 * </pre>
 *
 * <p>Both give each row once with each element, NULL elements too, if the input can be read again.
 * A filter above then sinks into each branch, where it may prune partitions. The rule stops because
 * it leaves no lateral view.
 */
final class UnrollExplode extends HiveRule<RelOptRuleCall> {
  /** Each is a vertex, and a copy of the input for Hive to plan. Stacked views multiply them. */
  private static final int MAX_BRANCHES = 8;

  UnrollExplode() {
    super(
        Patterns.any(TableFunctionScan.class, UnrollExplode::explodesWrittenArray),
        "Turns the lateral view of an array that is written out into a vectorized UNION ALL");
  }

  private static boolean explodesWrittenArray(TableFunctionScan view) {
    if (!view.getCall().isA(SqlKind.LATERAL)) {
      return false;
    }
    RexNode function = Plans.operands(view.getCall()).get(0);
    return Expressions.isCall(function, "explode")
        && Plans.operands(function).get(0).isA(SqlKind.ARRAY_VALUE_CONSTRUCTOR)
        && !elements(view).isEmpty();
  }

  private static List<RexNode> elements(TableFunctionScan view) {
    return Plans.operands(Plans.operands(Plans.operands(view.getCall()).get(0)).get(0));
  }

  @Override
  protected Optional<RelOptRuleCall> match(RelOptRuleCall call) {
    return Optional.of(call);
  }

  @Override
  protected Verdict correct(RelOptRuleCall call) {
    TableFunctionScan view = call.rel(0);
    RelDataType type = Subplans.typeOf(view, Subplans.width(view) - 1);
    Calls calls = new Calls(view);
    return Verdict.require(
            Hazards.isRepeatable(view.getInput(0)), "the input may differ when it is read again")
        .and(
            () -> elements(view).stream().allMatch(Expressions::isMovable),
            "an element is not deterministic, or could fail")
        .and(
            () ->
                SqlTypeUtil.isAtomic(type)
                    && elements(view).stream().allMatch(it -> calls.hasType(it, type)),
            "the elements are nested, or of several types")
        .and(() -> branches(view) <= MAX_BRANCHES, "it would make too many branches")
        .and(() -> !isReadInOrder(view, new Users(call)), "the order of the elements may matter");
  }

  /** A view gives a row's elements one after the other, and users count on that. */
  private static boolean isReadInOrder(RelNode view, Users users) {
    Set<RelNode> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<RelNode> open = new ArrayDeque<>(Collections.singleton(view));
    while (!open.isEmpty()) {
      for (Users.Use use : users.of(open.pop())) {
        if (minds(use.user)) {
          return true;
        }
        if (!(use.user instanceof Aggregate) && seen.add(use.user)) {
          open.add(use.user);
        }
      }
    }
    return false;
  }

  /** The rounding of a sum and the ties of a sort are open on any plan. */
  private static boolean minds(RelNode reader) {
    if (reader instanceof Aggregate) {
      return !((Aggregate) reader)
          .getAggCallList().stream()
              .allMatch(
                  it ->
                      AggregateCalls.isStandard(it.getAggregation())
                          || AggregateCalls.isGroupingId(it));
    }
    return reader instanceof Sort
        ? !Hazards.volatileParts(reader).isEmpty()
        : Hazards.dependsOnRowOrder(reader);
  }

  /** Views below that are not yet unrolled count as they will be, whichever is matched first. */
  private static double branches(TableFunctionScan view) {
    double branches = 1;
    for (RelNode rel : Plans.nodes(view)) {
      if (rel instanceof Union) {
        branches *= rel.getInputs().size();
      } else if (rel instanceof TableFunctionScan
          && explodesWrittenArray((TableFunctionScan) rel)) {
        branches *= elements((TableFunctionScan) rel).size();
      }
    }
    return branches;
  }

  @Override
  protected Verdict pays(RelOptRuleCall call, Statistics statistics) {
    TableFunctionScan view = call.rel(0);
    int copies = elements(view).size();
    Estimate input = new Costs(statistics).of(view.getInput(0));
    Estimate rows = statistics.rows(view.getInput(0)).map(n -> n * copies);
    return Costs.saves(input.plus(Costs.ofRowMode(rows)), input.map(cost -> cost * copies));
  }

  @Override
  protected RelNode rewrite(RelOptRuleCall call, RelBuilder builder) {
    TableFunctionScan view = call.rel(0);
    List<RexNode> operands = Plans.operands(view.getCall());
    List<RelNode> branches = new ArrayList<>();
    for (RexNode element : elements(view)) {
      List<RexNode> values = new ArrayList<>(operands.subList(1, operands.size()));
      values.add(element);
      branches.add(Calls.conform(view.getInput(0), values, view.getRowType()));
    }
    return branches.size() == 1 ? branches.get(0) : Subplans.unionAll(branches);
  }
}
