package io.propolis.rules.expression;

import io.propolis.api.Costs;
import io.propolis.api.Hazards;
import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Plans;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Joins;
import io.propolis.api.plan.OwnOperator;
import io.propolis.api.plan.PlanSettings;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import io.propolis.api.plan.Users;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Computes a costly expression after a join that drops most rows. Hive moves every expression down
 * to its table, and so computes it for all the rows of a fact table.
 *
 * <pre>
 * Join(t.day = d.day)                Project(price * amount, ...)
 *   Project(day, price * amount)  =&gt;   Join(t.day = d.day)
 *     t                                  Project(day, price, amount) t
 *   d                                    d
 * </pre>
 *
 * <p>The expression is deterministic and the condition does not read it, so a row has the same
 * value wherever that is computed. On a side that the join pads, it might turn the padding into a
 * value, so there it stays. It meets no row that it did not meet before. The rule stops because
 * expressions only rise.
 */
final class ComputeAfterJoin extends HiveRule<ComputeAfterJoin.Delay> {
  ComputeAfterJoin() {
    super(
        Patterns.any(Join.class),
        "Computes a costly expression after the join that drops most of its rows");
  }

  @Override
  protected Optional<Delay> match(RelOptRuleCall call) {
    Join join = call.rel(0);
    Statistics statistics = statistics(call);
    return IntStream.range(0, join.getJoinType().projectsRight() ? 2 : 1)
        .filter(side -> Plans.input(join, side) instanceof Project)
        .mapToObj(side -> new Delay(call, side))
        .filter(delay -> !delay.delayed.isEmpty() && !Subplans.isWindow(delay.project))
        .max(Comparator.comparingDouble(delay -> statistics.rows(delay.project).value()));
  }

  @Override
  protected Verdict correct(Delay delay) {
    return Verdict.require(
            !Joins.pads(delay.join.getJoinType(), delay.side), "the join pads that side")
        .and(
            () -> delay.project.getProjects().stream().allMatch(Hazards::isDeterministic),
            "an expression is not deterministic");
  }

  @Override
  protected Verdict pays(Delay delay, Statistics statistics) {
    // After a join they run on thin batches, where many cheap functions lose what they save.
    if (delay.delayed.asList().stream()
        .map(delay.project.getProjects()::get)
        .noneMatch(Costs::isCostly)) {
      return Verdict.no("no function is costly");
    }
    Costs costs = Costs.ofMoves(statistics);
    Join join = delay.join;
    // Hive computes a projection once for all the joins that read it.
    int uses = new Users(delay.call).of(delay.project).size();
    return statistics
        .rows(join)
        .per(statistics.rows(delay.project))
        .map(kept -> kept * uses)
        .atMost(1, "the join keeps too many rows")
        .and(
            () ->
                costs.isShuffled(join.getJoinType(), join.getLeft(), join.getRight())
                    ? suitsShuffle(delay)
                    : Verdict.yes())
        .and(() -> costs.saves(join, delay.build()));
  }

  /** The cost model counts the columns of a shuffle, and not their bytes. */
  private static Verdict suitsShuffle(Delay delay) {
    RelNode input = delay.project.getInput();
    return Verdict.require(
            PlanSettings.of(input).runs(OwnOperator.SHUFFLE_JOIN),
            "the join is a shuffle, and is followed in row mode")
        .and(
            () ->
                delay.delayed.asList().stream()
                    .flatMap(
                        i ->
                            Expressions.columns(delay.project.getProjects().get(i))
                                .asList()
                                .stream())
                    .map(column -> Subplans.typeOf(input, column))
                    .noneMatch(type -> SqlTypeUtil.isString(type) || Expressions.isNested(type)),
            "the join would shuffle values of unknown length");
  }

  @Override
  protected RelNode rewrite(Delay delay, RelBuilder builder) {
    return delay.build();
  }

  /** The projection on one side of a join, and which of its columns can wait. */
  static final class Delay {
    final RelOptRuleCall call;
    final Join join;
    final int side;
    final Project project;
    final ImmutableBitSet delayed;
    private final int offset;

    Delay(RelOptRuleCall call, int side) {
      this.call = call;
      this.side = side;
      join = call.rel(0);
      project = (Project) Plans.input(join, side);
      offset = side * Subplans.width(join.getLeft());
      ImmutableBitSet tested = Expressions.columns(join.getCondition());
      delayed =
          ImmutableBitSet.of(
              IntStream.range(0, Subplans.width(project))
                  .filter(i -> !tested.get(offset + i) && isComputed(project.getProjects().get(i)))
                  .toArray());
    }

    private static boolean isComputed(RexNode value) {
      return value instanceof RexCall && !Expressions.columns(value).isEmpty();
    }

    RelNode build() {
      List<RexNode> own = project.getProjects();
      Set<RexNode> carried = new LinkedHashSet<>();
      for (int i = 0; i < own.size(); i++) {
        if (delayed.get(i)) {
          Expressions.columns(own.get(i))
              .forEach(
                  column -> carried.add(RexInputRef.of(column, project.getInput().getRowType())));
        } else {
          carried.add(own.get(i));
        }
      }
      List<RexNode> below = new ArrayList<>(carried);
      RelNode input = Projections.of(project.getInput(), below);
      int growth = below.size() - own.size();
      UnaryOperator<RexNode> lookUp =
          it -> new RexInputRef(offset + below.indexOf(it), it.getType());
      Function<RexInputRef, RexNode> moved =
          old -> {
            int i = old.getIndex() - offset;
            if (i < 0 || i >= own.size()) {
              return new RexInputRef(old.getIndex() + (i < 0 ? 0 : growth), old.getType());
            }
            return delayed.get(i)
                ? Expressions.substitute(own.get(i), lookUp::apply)
                : lookUp.apply(own.get(i));
          };
      RelNode joined =
          Joins.of(
              join.getJoinType(),
              side == 0 ? input : join.getLeft(),
              side == 0 ? join.getRight() : input,
              Expressions.substitute(join.getCondition(), moved));
      List<RexNode> values = Calls.columnsOf(join);
      values.replaceAll(column -> Expressions.substitute(column, moved));
      return Calls.conform(joined, values, join.getRowType());
    }
  }
}
