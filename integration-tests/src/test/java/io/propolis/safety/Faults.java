package io.propolis.safety;

import io.propolis.api.HiveRule;
import io.propolis.api.Pass;
import io.propolis.api.PassProvider;
import io.propolis.api.Patterns;
import io.propolis.api.Phase;
import io.propolis.api.Place;
import io.propolis.api.Plans;
import io.propolis.api.Repair;
import io.propolis.api.Verdict;
import io.propolis.rules.common.Calls;
import io.propolis.rules.common.Filters;
import io.propolis.rules.common.Projections;
import io.propolis.rules.common.Subplans;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.tools.RelBuilder;
import org.apache.hadoop.hive.ql.optimizer.calcite.HiveRelFactories;

/** Rules that misbehave, each in a pass of its own name, and all off until a test names one. */
public class Faults implements PassProvider {
  private static final Survey SURVEY = new Survey();

  /** Rewrites every filter, with no conditions. */
  private static class OnFilter extends RelOptRule {
    private final Function<Filter, RelNode> rewrite;

    OnFilter(String name, Function<Filter, RelNode> rewrite) {
      super(Patterns.any(Filter.class), name);
      this.rewrite = rewrite;
    }

    @Override
    public void onMatch(RelOptRuleCall call) {
      RelNode result = rewrite.apply(call.rel(0));
      if (result != call.rel(0)) {
        call.transformTo(result);
      }
    }
  }

  private static final class FailingRepair extends OnFilter implements Repair {
    FailingRepair() {
      super("FailingRepair", filter -> raise(new IllegalStateException("cannot repair")));
    }

    @Override
    public String ticket() {
      return "";
    }
  }

  private static final class PonderInOperand extends RelOptRule {
    PonderInOperand() {
      super(Patterns.any(Filter.class, filter -> !ponder(filter).equals(filter)));
    }

    @Override
    public void onMatch(RelOptRuleCall call) {
      call.transformTo(Plans.input(call.rel(0), 0));
    }
  }

  /** Asks for the size of every operator, bare scans included, and changes nothing. */
  private static final class Survey extends HiveRule<RelNode> {
    Survey() {
      super(Patterns.any(RelNode.class), "Estimates everything");
    }

    @Override
    protected Optional<RelNode> match(RelOptRuleCall call) {
      RelNode rel = call.rel(0);
      statistics(call).rows(rel);
      statistics(call).scannedRows(rel);
      return Optional.of(rel);
    }

    @Override
    protected Verdict correct(RelNode rel) {
      return Verdict.no("it only asks");
    }

    @Override
    protected RelNode rewrite(RelNode rel, RelBuilder builder) {
      return rel;
    }
  }

  /** Takes many steps to find that nothing is wrong. */
  private static final class PonderingRepair extends RelOptRule implements Repair {
    PonderingRepair() {
      super(Patterns.any(Filter.class));
    }

    @Override
    public void onMatch(RelOptRuleCall call) {
      walk(call.rel(0), 12);
    }
  }

  @Override
  public List<Pass> passes() {
    return List.of(
        pass(new OnFilter(
                "ThrowException",
                filter -> raise(new IllegalStateException("broke on " + filter.getCondition()))))
            .build(),
        pass(new OnFilter("ThrowError", Faults::overflow)).build(),
        pass(new OnFilter("Loop", filter -> with(filter, toggled(filter)))).build(),
        pass(new OnFilter(
                "Grow",
                filter ->
                    with(
                        filter,
                        call(
                            filter,
                            SqlStdOperatorTable.COALESCE,
                            filter.getCondition(),
                            filter.getCondition()))))
            .build(),
        pass(new OnFilter("Ponder", Faults::ponder)).build(),
        pass(new PonderInOperand()).build(),
        survey(Place.before(Phase.SUBQUERIES)),
        survey(Place.before(Phase.SET_OPS)),
        survey(Place.before(Phase.PPD)),
        survey(Place.after(Phase.PPD)),
        survey(Place.after(Phase.COLUMN_PRUNING)),
        survey(Place.after(Phase.POST_JOIN)),
        pass(new PonderingRepair()).build(),
        pass(new OnFilter("Dawdle", Faults::dawdle)).build(),
        pass(new OnFilter(
                "ChangeRowType",
                filter ->
                    HiveRelFactories.HIVE_BUILDER
                        .create(filter.getCluster(), null)
                        .push(filter)
                        .project(RexInputRef.of(0, filter.getRowType()))
                        .build()))
            .build(),
        pass(new OnFilter(
                "BuildLogical",
                filter -> LogicalFilter.create(filter.getInput(), filter.getCondition())))
            .matchLimit(1)
            .build(),
        pass(new OnFilter(
                "CallUnknownFunction",
                filter -> with(filter, call(filter, unknownFunction(), filter.getCondition()))))
            .matchLimit(1)
            .build(),
        pass(new OnFilter("DropFilter", Filter::getInput)).build(),
        pass(new OnFilter("ReadTwice", Faults::readTwice)).matchLimit(1).build(),
        pass(new OnFilter("FilterPaddedSide", Faults::filterPaddedSide)).matchLimit(1).build(),
        pass(new OnFilter("FailWhileRunning", Faults::failWhileRunning)).build(),
        pass(new OnFilter("Stall", Faults::stall)).build(),
        pass(new OnFilter("ReadSecondColumn", Faults::readSecondColumn)).matchLimit(1).build(),
        pass(new FailingRepair()).build());
  }

  private static Pass.Builder pass(RelOptRule rule) {
    return Pass.builder(rule.toString(), Place.after(Phase.COLUMN_PRUNING))
        .family("faults")
        .offByDefault()
        .rules(rule);
  }

  private static Pass survey(Place place) {
    return Pass.builder("survey-" + place.toString().replace(' ', '-'), place)
        .family("faults")
        .offByDefault()
        .rules(SURVEY)
        .build();
  }

  private static RelNode raise(RuntimeException failure) {
    throw failure;
  }

  private static RelNode overflow(Filter filter) {
    return overflow(filter).getInput(0);
  }

  /** Would take years. */
  private static RelNode ponder(Filter filter) {
    walk(filter, 60);
    return filter;
  }

  private static int walk(RelNode rel, int doublings) {
    return doublings == 0
        ? Plans.nodes(rel).size()
        : walk(rel, doublings - 1) + walk(rel, doublings - 1);
  }

  private static RelNode dawdle(Filter filter) {
    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(300));
    return with(filter, toggled(filter));
  }

  /** Is right for any input that gives the same rows twice. */
  private static RelNode readTwice(Filter filter) {
    Calls calls = new Calls(filter);
    RexNode first = RexInputRef.of(0, filter.getRowType());
    return Subplans.unionAll(
        Stream.of(calls.isNull(first), calls.isNotNull(first))
            .map(test -> Projections.identity(Filters.of(filter, test)))
            .toList());
  }

  /** Copies a filter that reads only the right side of the join below it to that side. */
  private static RelNode filterPaddedSide(Filter filter) {
    RelNode join = Plans.input(filter, 0);
    if (!(join instanceof Join)) {
      return filter;
    }
    RexNode copy = RexUtil.shift(filter.getCondition(), -Subplans.width(join.getInput(0)));
    return Subplans.withInput(
        filter, 0, Subplans.withInput(join, 1, Filters.of(join.getInput(1), copy)));
  }

  private static RelNode readSecondColumn(Filter filter) {
    Calls calls = new Calls(filter);
    RexNode hash = calls.call("hash", RexInputRef.of(1, filter.getRowType()));
    return with(filter, calls.and(filter.getCondition(), calls.isNotNull(hash)));
  }

  private static RelNode failWhileRunning(Filter filter) {
    Calls calls = new Calls(filter);
    RexNode never = calls.isNull(RexInputRef.of(0, filter.getRowType()));
    return alsoCalling(filter, calls.call("assert_true", never));
  }

  private static RelNode stall(Filter filter) {
    Calls calls = new Calls(filter);
    return alsoCalling(
        filter,
        calls.call(
            "reflect",
            calls.string("java.lang.Thread"),
            calls.string("sleep"),
            calls.bigint(5000)));
  }

  private static RelNode alsoCalling(Filter filter, RexNode function) {
    Calls calls = new Calls(filter);
    return Plans.parts(filter.getCondition()).contains(function)
        ? filter
        : with(filter, calls.and(calls.isNull(function), filter.getCondition()));
  }

  /** Alternates between two forms of the same size. */
  private static RexNode toggled(Filter filter) {
    RexNode condition = filter.getCondition();
    return condition.isA(SqlKind.IS_TRUE)
        ? ((RexCall) condition).getOperands().get(0)
        : call(filter, SqlStdOperatorTable.IS_TRUE, condition);
  }

  private static SqlOperator unknownFunction() {
    return new SqlFunction(
        "no_such_function",
        SqlKind.OTHER_FUNCTION,
        ReturnTypes.ARG0,
        null,
        OperandTypes.ANY,
        SqlFunctionCategory.USER_DEFINED_FUNCTION);
  }

  private static RexNode call(Filter filter, SqlOperator operator, RexNode... operands) {
    return filter
        .getCluster()
        .getRexBuilder()
        .makeCall(filter.getCondition().getType(), operator, List.of(operands));
  }

  private static RelNode with(Filter filter, RexNode condition) {
    return filter.copy(filter.getTraitSet(), filter.getInput(), condition);
  }
}
