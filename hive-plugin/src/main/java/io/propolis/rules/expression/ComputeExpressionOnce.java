package io.propolis.rules.expression;

import io.propolis.api.Hazards;
import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Plans;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Filters;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.ql.optimizer.calcite.RelOptHiveTable;

/**
 * Computes a costly expression once a row. Hive inlines every subquery's columns, and its
 * vectorized operators compute each copy.
 *
 * <pre>
 * Project(split(s)[0], split(s)[1])        Project(x[0], x[1])
 *   Filter(p AND split(s)[0] = 'a')   =&gt;     Filter(x[0] = 'a')
 *     t                                        Project(x = split(s))
 *                                                Filter(p) t
 * </pre>
 *
 * <p>The expression is deterministic, and some copy of it was computed for every row, outside any
 * branch of a CASE or OR. So the rewrite adds no work and no failure, and needs no statistics. The
 * lifted filter stays where it is, since after CBO Hive pushes down only those right above a scan.
 * A filter is lifted only in a plan without joins, which are ordered and sized by then. Each firing
 * leaves fewer costly calls, so the rule stops.
 */
final class ComputeExpressionOnce extends HiveRule<ComputeExpressionOnce.Shared> {
  ComputeExpressionOnce() {
    super(
        Patterns.any(Project.class, project -> !Subplans.isWindow(project)),
        "Computes a repeated split, regexp_extract or the like once a row");
  }

  @Override
  protected Optional<Shared> match(RelOptRuleCall call) {
    Project project = call.rel(0);
    RelNode input = Plans.input(project, 0);
    if (input instanceof Filter
        && Plans.input(input, 0) instanceof TableScan
        && Hazards.isDeterministic(((Filter) input).getCondition())) {
      Optional<Shared> withFilter =
          withFilter(project, (Filter) input).filter(unused -> Subplans.joinCount(call) == 0);
      if (withFilter.isPresent()) {
        return withFilter;
      }
    }
    List<RexNode> values = new Repeats(project.getProjects()).neededBy(project.getProjects());
    return values.isEmpty()
        ? Optional.empty()
        : Optional.of(new Shared(project, input, values, Collections.emptyList()));
  }

  /** Takes one expression only, since a second is needed only for the rows that pass the first. */
  private static Optional<Shared> withFilter(Project project, Filter filter) {
    List<RexNode> conjuncts = RelOptUtil.conjunctions(filter.getCondition());
    List<RexNode> all = new ArrayList<>(project.getProjects());
    all.addAll(conjuncts);
    RelOptHiveTable table = (RelOptHiveTable) Plans.input(filter, 0).getTable();
    ImmutableBitSet partitions = ImmutableBitSet.of(table.getPartColInfoMap().keySet());
    for (RexNode value : new Repeats(all).neededBy(conjuncts)) {
      Map<Boolean, List<RexNode>> lifted =
          conjuncts.stream()
              .collect(Collectors.partitioningBy(it -> Expressions.contains(it, value::equals)));
      List<RexNode> above = Objects.requireNonNull(lifted.get(true));
      List<RexNode> below = Objects.requireNonNull(lifted.get(false));
      // A conjunct that may prune partitions stays on the scan, and one may guard another's call.
      if (!Expressions.columns(above).intersects(partitions)
          && below.stream().allMatch(Expressions::isMovable)
          && (above.size() == 1 || Expressions.isMovable(value))
          && project.getProjects().stream().noneMatch(it -> failsApartFrom(it, value))) {
        RelNode rows = Filters.of(Plans.input(filter, 0), below);
        return Optional.of(new Shared(project, rows, Collections.singletonList(value), above));
      }
    }
    return Optional.empty();
  }

  /** The engine could not tell that the reworded filter still guards such a call. */
  private static boolean failsApartFrom(RexNode expression, RexNode value) {
    return Hazards.canThrow(
        Expressions.replace(expression, value, new RexInputRef(0, value.getType())));
  }

  @Override
  protected Verdict correct(Shared shared) {
    return Verdict.yes();
  }

  @Override
  protected RelNode rewrite(Shared shared, RelBuilder builder) {
    int width = Subplans.width(shared.rows);
    List<RexNode> all = new ArrayList<>(shared.project.getProjects());
    all.addAll(shared.conjuncts);
    for (int i = 0; i < shared.values.size(); i++) {
      RexNode value = shared.values.get(i);
      RexNode column = new RexInputRef(width + i, value.getType());
      all.replaceAll(expression -> Expressions.replace(expression, value, column));
    }
    ImmutableBitSet read = Expressions.columns(all);
    List<RexNode> available = Calls.columnsOf(shared.rows);
    available.addAll(shared.values);
    RelNode computed =
        Projections.of(
            shared.rows, read.asList().stream().map(available::get).collect(Collectors.toList()));
    all.replaceAll(
        expression ->
            Expressions.substitute(
                expression, old -> new RexInputRef(read.indexOf(old.getIndex()), old.getType())));
    int count = Subplans.width(shared.project);
    List<RexNode> conjuncts = new ArrayList<>(all.subList(count, all.size()));
    return Calls.conform(
        Filters.of(computed, conjuncts), all.subList(0, count), shared.project.getRowType());
  }

  /** A projection, the values to compute first and their rows, and the conjuncts that read them. */
  static final class Shared {
    final Project project;
    final RelNode rows;
    final List<RexNode> values;
    final List<RexNode> conjuncts;

    Shared(Project project, RelNode rows, List<RexNode> values, List<RexNode> conjuncts) {
      this.project = project;
      this.rows = rows;
      this.values = values;
      this.conjuncts = conjuncts;
    }
  }
}
