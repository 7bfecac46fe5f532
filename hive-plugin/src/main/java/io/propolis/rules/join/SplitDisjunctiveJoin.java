package io.propolis.rules.join;

import io.propolis.api.Costs;
import io.propolis.api.Estimate;
import io.propolis.api.Plans;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Subplans;
import io.propolis.rules.common.JoinPlan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;

/**
 * Splits a join on one key OR another into a join for each.
 *
 * <pre>
 * Join(a.k = b.k OR a.j = b.j)       UnionAll
 *   a, b                       =&gt;      Join(a.k = b.k) a, b
 *                                      Join(a.j = b.j AND (a.k = b.k) IS NOT TRUE) a, b
 * </pre>
 *
 * <p>Each pair comes from the first branch that it satisfies, and from no other, so duplicates stay
 * as they were. {@code NOT} would lose the pairs for which an earlier branch is NULL. An anti join
 * becomes a chain of anti joins, one for each branch. A semi join unites the rows that each branch
 * finds among those that the earlier ones left. A left join adds the padded rows of the anti join
 * to the inner join. A branch without a key, such as {@code b.k IS NULL}, may stay a cross product
 * if it tests each side on its own, since every pair of that product is a result.
 *
 * <p>Both inputs are read once for each branch, so they must be repeatable. Each branch is tested
 * on rows that an earlier one would have answered, so none may be able to fail. The branches have
 * lost an OR, so the rule stops.
 */
final class SplitDisjunctiveJoin extends CrossProductRule {
  /** Bounds the scans that one split may leave, since splits above each other multiply them. */
  private static final int MAX_SCANS = 100;

  SplitDisjunctiveJoin() {
    super("Splits a join on one key OR another into equi-joins");
  }

  @Override
  boolean recognises(JoinPlan plan) {
    return disjunction(plan).isPresent();
  }

  private static Optional<RexNode> disjunction(JoinPlan plan) {
    return plan.conjuncts.stream()
        .filter(
            conjunct -> {
              List<RexNode> branches = branches(plan, conjunct);
              return branches.size() > 1
                  && hasKey(plan, branches.get(0))
                  && branches.stream().allMatch(it -> hasKey(plan, it) || isSeparable(plan, it));
            })
        .findFirst();
  }

  /** Lists the alternatives of an OR or IN, those with a key first. */
  private static List<RexNode> branches(JoinPlan plan, RexNode condition) {
    List<RexNode> branches = new ArrayList<>();
    for (RexNode branch : RelOptUtil.disjunctions(condition)) {
      if (isListOfColumns(plan, branch)) {
        List<RexNode> operands = ((RexCall) branch).getOperands();
        operands.stream()
            .skip(1)
            .forEach(it -> branches.add(plan.calls.equal(operands.get(0), it)));
      } else {
        branches.add(branch);
      }
    }
    branches.sort(Comparator.comparing(branch -> !hasKey(plan, branch)));
    return branches;
  }

  private static boolean isListOfColumns(JoinPlan plan, RexNode condition) {
    if (!Expressions.isCall(condition, "in") || isSeparable(plan, condition)) {
      return false;
    }
    List<RexNode> operands = ((RexCall) condition).getOperands();
    RelDataType type = operands.get(0).getType();
    return Expressions.hasExactEquality(type)
        && operands.stream().allMatch(operand -> plan.calls.hasType(operand, type));
  }

  private static boolean hasKey(JoinPlan plan, RexNode branch) {
    return !plan.on(RelOptUtil.conjunctions(branch)).keys().isEmpty();
  }

  private static boolean isSeparable(JoinPlan plan, RexNode branch) {
    return RelOptUtil.conjunctions(branch).stream()
        .noneMatch(conjunct -> plan.reads(0, conjunct) && plan.reads(1, conjunct));
  }

  private static List<RexNode> branches(JoinPlan plan) {
    return branches(plan, disjunction(plan).orElseThrow(IllegalStateException::new));
  }

  @Override
  Verdict isSafe(JoinPlan plan) {
    List<RexNode> branches = branches(plan);
    return Verdict.require(
            branches.stream().allMatch(Expressions::isMovable), "a branch could fail on other rows")
        .and(
            () ->
                branches.stream()
                    .flatMap(it -> plan.on(RelOptUtil.conjunctions(it)).keys().stream())
                    .allMatch(
                        key ->
                            Expressions.hasExactEquality(key.value(0).getType())
                                && Expressions.hasExactEquality(key.value(1).getType())),
            "a key is floating point or complex")
        .and(() -> isRepeatable(plan.left, plan.right))
        .and(
            () -> branches.size() * (scans(plan.left) + scans(plan.right)) <= MAX_SCANS,
            "the plan would grow too large");
  }

  /** Counts a shared scan as often as it is used, and no further than matters. */
  private static int scans(RelNode rel) {
    int count = Plans.inputs(rel).isEmpty() ? 1 : 0;
    for (RelNode input : Plans.inputs(rel)) {
      count += count > MAX_SCANS ? 0 : scans(input);
    }
    return count;
  }

  @Override
  Estimate keyedCost(JoinPlan plan, Costs costs, Statistics statistics) {
    int branches = branches(plan).size();
    return super.keyedCost(plan, costs, statistics).map(cost -> cost * branches);
  }

  @Override
  boolean isDirect(JoinPlan plan) {
    return plan.type == JoinRelType.INNER
        || branches(plan).stream().allMatch(branch -> hasKey(plan, branch));
  }

  @Override
  RelNode direct(JoinPlan plan) {
    List<RexNode> rest = new ArrayList<>(plan.conjuncts);
    disjunction(plan).ifPresent(rest::remove);
    List<RelNode> parts = new ArrayList<>();
    List<RexNode> noEarlierBranch = new ArrayList<>();
    RelNode unmatched = plan.left;
    for (RexNode branch : branches(plan)) {
      JoinPlan keyed = plan.on(rest).and(branch);
      if (plan.type.projectsRight()) {
        parts.add(
            keyed.as(JoinRelType.INNER).and(plan.calls.and(noEarlierBranch)).filtered().build());
        noEarlierBranch.add(plan.calls.isNotTrue(branch));
      } else if (plan.type == JoinRelType.SEMI) {
        parts.add(keyed.with(0, unmatched).filtered().build());
      }
      if (plan.type != JoinRelType.INNER) {
        unmatched = keyed.as(JoinRelType.ANTI).with(0, unmatched).filtered().build();
      }
    }
    if (plan.type == JoinRelType.LEFT) {
      parts.add(plan.pad(0, unmatched));
    }
    return plan.type == JoinRelType.ANTI ? unmatched : Subplans.unionAll(parts);
  }
}
