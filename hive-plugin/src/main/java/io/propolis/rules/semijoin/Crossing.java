package io.propolis.rules.semijoin;

import io.propolis.api.Costs;
import io.propolis.api.Estimate;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Subplans;
import io.propolis.api.plan.Users;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Union;
import org.jspecify.annotations.Nullable;

/**
 * Taking a semi join from above an operator to below it. Each kind of operator has its own
 * conditions.
 */
abstract class Crossing {
  /** What crossings need to know of the plan around them. */
  static final class Surroundings {
    final Statistics statistics;
    final Costs costs;
    final Costs moves;
    private final RelOptRuleCall call;
    private @Nullable Users users;

    /** Each level of joins and unions asks several times how a semi join fares at the next. */
    private final Map<List<Object>, Optional<RelNode>> onward = new HashMap<>();

    Surroundings(RelOptRuleCall call, Statistics statistics) {
      this.call = call;
      this.statistics = statistics;
      this.costs = new Costs(statistics);
      this.moves = Costs.ofMoves(statistics);
    }

    /** Answers as {@link Subplans#isShared}, from one walk of the plan for all operators. */
    boolean isShared(RelNode operator) {
      if (users == null) {
        users = new Users(call);
      }
      return users.isShared(operator);
    }
  }

  /** The semi join, directly above the operator to cross. */
  final SemiJoinFilter semiJoin;

  final Surroundings surroundings;
  private final Descent descent;

  Crossing(Descent descent, Surroundings surroundings) {
    this.descent = descent;
    this.semiJoin = descent.semiJoin;
    this.surroundings = surroundings;
  }

  /** Finds the next operator below a semi join that it might cross. */
  static Optional<Crossing> below(SemiJoinFilter semiJoin, Surroundings surroundings) {
    if (semiJoin.columns().isEmpty()) {
      return Optional.empty();
    }
    Descent descent = Descent.of(semiJoin);
    RelNode operator = descent.semiJoin.left;
    if (operator instanceof Aggregate) {
      return Optional.of(new AggregateCrossing(descent, surroundings));
    }
    if (Subplans.isWindow(operator)) {
      return Optional.of(new WindowCrossing(descent, surroundings));
    }
    if (operator instanceof Union) {
      return Optional.of(new UnionCrossing(descent, surroundings));
    }
    return operator instanceof Join && !SemiJoinFilter.isSemiOrAntiJoin(operator)
        ? Optional.of(new JoinCrossing(descent, surroundings))
        : Optional.empty();
  }

  abstract Verdict keepsRows();

  /** Tests what the costs cannot tell. */
  Verdict isPromising(Statistics statistics) {
    return Verdict.yes();
  }

  /** Returns the operator, with the semi join below it as {@code land} builds it there. */
  abstract RelNode crossed(Function<SemiJoinFilter, RelNode> land);

  final Verdict correct() {
    return descent.passable.and(this::keepsRows);
  }

  final Verdict pays() {
    return isPromising(surroundings.statistics)
        .and(
            () -> descent.operators().noneMatch(surroundings::isShared),
            "the query uses that part more than once, and Hive computes it once")
        .and(this::risksLittle)
        .and(this::savesWork);
  }

  /** The filtering input costs the same wherever the semi join is, so it has no say. */
  private Verdict savesWork() {
    Costs moves = surroundings.moves;
    Estimate right = moves.of(semiJoin.right);
    return Costs.saves(
        moves.of(semiJoin.build()).minus(right),
        moves.of(crossed(this::settled)).minus(right),
        "the join filters too little");
  }

  /**
   * Hive may stop sharing a filtering input once its users move, since it merges work only where
   * that leaves the vertices without a cycle. Computing it again must cost less than is at stake.
   */
  private Verdict risksLittle() {
    Statistics statistics = surroundings.statistics;
    return surroundings.isShared(semiJoin.right)
        ? statistics
            .scannedRows(semiJoin.right)
            .per(statistics.scannedRows(semiJoin.left))
            .atMost(1, "the filtering input is costly, and Hive computes it once for several uses")
        : Verdict.yes();
  }

  /** Returns the filtered plan, with the semi join inside it. */
  final RelNode rewritten() {
    return descent.rebuild(crossed(SemiJoinFilter::build));
  }

  /** Returns that plan as it will be once the semi join has gone as far as pays. */
  final RelNode finished() {
    return descent.rebuild(crossed(this::settled));
  }

  final RelNode settled(SemiJoinFilter landed) {
    return onward(landed).orElseGet(landed::build);
  }

  /**
   * Returns whether a semi join, once it is below this operator, would go on to a crossing that
   * pays.
   */
  final boolean goesOn(SemiJoinFilter landed) {
    return onward(landed).isPresent();
  }

  private Optional<RelNode> onward(SemiJoinFilter landed) {
    List<Object> key = Arrays.asList(landed.left, landed.right, landed.type, landed.condition);
    Optional<RelNode> plan = surroundings.onward.get(key);
    if (plan == null) {
      plan =
          below(landed, surroundings)
              .filter(next -> next.correct().and(next::pays).holds())
              .map(Crossing::finished);
      surroundings.onward.put(key, plan);
    }
    return plan;
  }

  /** Tests that rows which group together cannot differ in the eyes of the condition. */
  static Verdict hasExactKeys(SemiJoinFilter semiJoin) {
    return Verdict.require(
        semiJoin.columns().asList().stream()
            .allMatch(
                column -> Expressions.hasExactEquality(Subplans.typeOf(semiJoin.left, column))),
        "a key is of a floating-point or complex type");
  }
}
