package io.propolis.rules.aggregate;

import io.propolis.api.Costs;
import io.propolis.api.Estimate;
import io.propolis.api.Hazards;
import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Plans;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Filters;
import io.propolis.api.plan.Inlining;
import io.propolis.api.plan.PlanSettings;
import io.propolis.api.plan.SharedPlans;
import io.propolis.api.plan.Subplans;
import io.propolis.api.plan.Users;
import io.propolis.rules.common.RequiredColumns;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.linq4j.Ord;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.tools.RelBuilder;

/**
 * Computes a join once that several parts of a query read, as they do through a CTE or a view.
 *
 * <pre>
 * Aggregate(x)     Aggregate(y)           Aggregate(x)   Aggregate(y)
 *   Join             Join                   Filter(p)      Filter(q)
 *     Filter(p) s      t            =&gt;            \        /
 *     t                Filter(q) s                  Join
 *                                                     Filter(p OR q) s
 *                                                     t
 * </pre>
 *
 * <p>Hive optimizes a copy for each reader, and its shared work merges only copies that stay equal.
 * The rule runs after all that, and gives every reader one {@link CommonPlan}. That has the rows
 * and columns that any of them needs, so each reader filters it again. A row of an inner join
 * passes its reader's filter just if its parts passed that copy's filters, so NULLs and duplicates
 * are as before.
 *
 * <p>The rule stops because it leaves alone what it has {@linkplain SharedPlans marked}.
 *
 * <p>Hive cannot share the join with a reader whose rows meet a UNION ALL or another reader's rows
 * before a GROUP BY, a window or a sort, so the rule declines there. Hive 4.0.1 also keeps the
 * copies apart if their readers end in one union.
 */
final class ShareRepeatedJoin extends HiveRule<ShareRepeatedJoin.Sharing> {
  /** What handing a row to one more reader costs. */
  private static final double FORK = 10;

  /** With more copies, the rule shares all or none. */
  private static final int FEW_COPIES = 6;

  ShareRepeatedJoin() {
    super(
        Patterns.any(RelNode.class, rel -> rel instanceof Join || rel instanceof Union),
        "Computes a join once that is read several times, as through a CTE");
  }

  @Override
  protected Optional<Sharing> match(RelOptRuleCall call) {
    Optional<Sharing> declined = Optional.empty();
    for (List<RelNode> group : copiesBelow(call.rel(0))) {
      Users users = new Users(call);
      for (List<RelNode> copies : choices(call, group, users)) {
        Optional<Sharing> sharing = Sharing.of(call, copies, users);
        if (sharing.isPresent()
            && correct(sharing.get()).holds()
            && (isForced(call) || pays(sharing.get(), statistics(call)).holds())) {
          return sharing;
        }
        declined = declined.isPresent() ? declined : sharing;
      }
    }
    return declined;
  }

  /** Groups the joins and aggregates that first meet in an operator, the largest first. */
  private static List<List<RelNode>> copiesBelow(RelNode top) {
    Outlines outlines = new Outlines();
    Set<String> seen = new HashSet<>();
    Set<String> repeated = new HashSet<>();
    for (RelNode input : top.getInputs()) {
      outlines.of(input).keySet().stream().filter(it -> !seen.add(it)).forEach(repeated::add);
    }
    Map<Map<String, Long>, List<RelNode>> groups = new LinkedHashMap<>();
    Set<RelNode> marked = new HashSet<>();
    for (RelNode rel : Plans.nodes(top)) {
      if (SharedPlans.isMark(rel)) {
        marked.addAll(Plans.nodes(rel));
      } else if (endsJoin(rel) && repeated.containsAll(outlines.of(rel).keySet())) {
        groups.computeIfAbsent(outlines.of(rel), it -> new ArrayList<>()).add(rel);
      }
    }
    List<List<RelNode>> found = new ArrayList<>(groups.values());
    found.forEach(group -> group.removeIf(rel -> marked.contains(rel) || !canBeMerged(rel)));
    found.removeIf(
        group ->
            group.size() < 2
                || top.getInputs().stream().anyMatch(it -> Plans.nodes(it).containsAll(group)));
    return found;
  }

  private static boolean endsJoin(RelNode rel) {
    return rel instanceof Join
        || (rel instanceof Aggregate && endsJoin(Terms.core(rel.getInput(0))));
  }

  /** Hive merges no vertex with a union, and does not get past the fork of a lateral view. */
  private static boolean canBeMerged(RelNode copy) {
    return Inlining.staysSmall(copy)
        && Plans.nodes(copy).stream()
            .noneMatch(
                it ->
                    it instanceof SetOp
                        || it instanceof TableFunctionScan
                        || SharedPlans.isMark(it));
  }

  /**
   * Lists the copies to try: all that may be shared, and then all but one. The one with most rows
   * comes first, since its order of joins suits the common plan best.
   */
  private static List<List<RelNode>> choices(
      RelOptRuleCall call, List<RelNode> group, Users users) {
    List<RelNode> copies = new ArrayList<>(group);
    copies.removeIf(copy -> !staysApart(copy, group, users));
    if (copies.size() < 2 || !PlanSettings.of(group.get(0)).sharesWork) {
      return Collections.singletonList(group);
    }
    copies.sort(Comparator.comparingDouble(copy -> -statistics(call).rows(copy).value()));
    List<List<RelNode>> choices = new ArrayList<>(Collections.singletonList(copies));
    for (int i = copies.size() - 1;
        i >= 0 && copies.size() > 2 && copies.size() <= FEW_COPIES;
        i--) {
      choices.add(Terms.concat(copies.subList(0, i), copies.subList(i + 1, copies.size())));
    }
    return Collections.unmodifiableList(choices);
  }

  /** Returns whether the rows are shuffled before they meet a union or those of another copy. */
  private static boolean staysApart(RelNode rel, List<RelNode> copies, Users users) {
    for (Users.Use use : users.of(rel)) {
      RelNode user = use.user;
      boolean meets =
          user instanceof Join
              ? !Collections.disjoint(Plans.nodes(user.getInput(1 - use.input)), copies)
              : user instanceof SetOp;
      boolean shuffles =
          user instanceof Aggregate || user instanceof Sort || Subplans.isWindow(user);
      if (meets || (!shuffles && !staysApart(user, copies, users))) {
        return false;
      }
    }
    return true;
  }

  @Override
  protected Verdict correct(Sharing sharing) {
    return Verdict.require(
            sharing.copies.stream()
                .flatMap(copy -> Plans.nodes(copy).stream())
                .allMatch(rel -> Hazards.volatileParts(rel).isEmpty()),
            "each read may give other rows")
        .and(() -> sharing.common.safe, "an expression could fail on another reader's rows")
        .and(
            () ->
                sharing.copies.stream()
                    .allMatch(it -> staysApart(it, sharing.copies, sharing.users)),
            "a reader meets a union or another reader before any shuffle")
        .and(() -> PlanSettings.of(sharing.top).sharesWork, "Hive would not merge the copies");
  }

  @Override
  protected Verdict pays(Sharing sharing, Statistics statistics) {
    RelNode plan = sharing.common.plan;
    Costs costs = new Costs(statistics);
    Estimate scanning =
        Plans.nodes(plan).stream()
            .filter(TableScan.class::isInstance)
            .map(costs::of)
            .reduce(Estimate.real(0), Estimate::plus);
    Estimate largest =
        Plans.nodes(plan).stream()
            .filter(Project.class::isInstance)
            .map(statistics::rows)
            .reduce(Estimate.real(0), Estimate::max);
    Estimate forks = statistics.rows(plan).map(rows -> rows * FORK * sharing.copies.size());
    return Verdict.require(
            plan.getRowType().getFieldList().stream()
                .noneMatch(it -> Expressions.isNested(it.getType())),
            "a nested column would be read whole")
        .and(largest::known)
        .and(() -> largest.value() >= Costs.rowsWorth(2), "there are too few rows to save")
        .and(
            () ->
                Costs.saves(
                    scanning.plus(work(sharing.copies, costs, statistics)),
                    scanning.plus(work(sharing.readers(plan), costs, statistics)).plus(forks)));
  }

  /** Prices all but the scans, and an operator with several users once, as Hive shares those. */
  private static Estimate work(List<RelNode> plans, Costs costs, Statistics statistics) {
    Set<RelNode> operators = new LinkedHashSet<>();
    plans.forEach(plan -> operators.addAll(Plans.nodes(plan)));
    Estimate total = Estimate.real(0);
    for (RelNode rel : operators) {
      if (Subplans.isRowWise(rel)) {
        double each = Plans.expressions(rel).stream().mapToDouble(Costs::of).sum();
        total = total.plus(statistics.rows(rel.getInput(0)).map(rows -> rows * each));
      } else if (!(rel instanceof TableScan)) {
        total =
            rel.getInputs().stream()
                .map(costs::of)
                .reduce(total.plus(costs.of(rel)), Estimate::minus);
      }
    }
    return total;
  }

  @Override
  protected RelNode rewrite(Sharing sharing, RelBuilder builder) {
    List<RelNode> readers = sharing.readers(SharedPlans.mark(sharing.common.plan, sharing.root));
    return Plans.editBottomUp(
        sharing.top,
        rel -> !sharing.copies.contains(rel),
        (rel, edited) ->
            sharing.copies.contains(rel) ? readers.get(sharing.copies.indexOf(rel)) : edited);
  }

  /** Some copies below the matched operator, and the plan that can serve them all. */
  static final class Sharing {
    final RelNode root;
    final RelNode top;
    final Users users;
    final List<RelNode> copies;
    final CommonPlan common;

    private Sharing(RelOptRuleCall call, Users users, List<RelNode> copies, CommonPlan common) {
      this.root = Objects.requireNonNull(call.getPlanner().getRoot());
      this.top = call.rel(0);
      this.users = users;
      this.copies = copies;
      this.common = common;
    }

    static Optional<Sharing> of(RelOptRuleCall call, List<RelNode> copies, Users users) {
      List<Branch> needs =
          Terms.map(
              copies,
              copy ->
                  new Branch(
                      Terms.pick(RequiredColumns.on(copy, users).columns, Calls.columnsOf(copy)),
                      Collections.emptyList()));
      return CommonPlan.of(copies, needs).map(common -> new Sharing(call, users, copies, common));
    }

    /** Returns what takes the place of each copy, over a plan with the common one's columns. */
    List<RelNode> readers(RelNode source) {
      List<RelNode> readers = new ArrayList<>();
      for (Ord<RelNode> copy : Ord.zip(copies)) {
        Branch view = common.copies.get(copy.i);
        RequiredColumns required = RequiredColumns.on(copy.e, users);
        readers.add(
            required.standIn(
                copy.e,
                Filters.of(source, view.conditions),
                i -> ((RexInputRef) view.columns.get(required.columns.indexOf(i))).getIndex()));
      }
      return readers;
    }
  }
}
