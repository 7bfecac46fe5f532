package io.propolis.rules.repair.filter;

import io.propolis.api.Hazards;
import io.propolis.api.Plans;
import io.propolis.api.RepairRule;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Filters;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.ql.optimizer.calcite.translator.ASTConverter;

/**
 * Keeps a filter that reads both a lateral view's input and the columns that it generates, such as
 * {@code WHERE id = 1 OR x = 9} or {@code WHERE id = x}.
 *
 * <p>Before 4.2, Hive gives the generated columns their input's alias when it translates the plan.
 * Its push-down among operators then takes the predicate for one on a single table, moves it into
 * the lateral view, and loses it. That push-down sees through every deterministic expression and
 * computed column, and stops at any other filter. So the filter gets a conjunct that is always true
 * but not deterministic, {@code rand() < 1}, and then no longer matches. The plan's other filters
 * are in place by now.
 */
public final class RepairLateralViewFilter extends RepairRule<Filter> {
  /** The fix in Hive took a parameter from this method. Vendors may have taken over the fix. */
  private static final boolean HIVE_HAS_FAULT =
      Arrays.stream(ASTConverter.class.getDeclaredMethods())
          .noneMatch(m -> m.getName().equals("createASTLateralView") && m.getParameterCount() == 3);

  /** Creates the rule. */
  public RepairLateralViewFilter() {
    super(
        Filter.class,
        filter -> HIVE_HAS_FAULT && isEndangered(filter),
        "Keeps a filter that reads a lateral view's columns together with its input's");
  }

  @Override
  public String ticket() {
    return "HIVE-29084";
  }

  @Override
  public String fixedIn() {
    return "4.2";
  }

  @Override
  protected RelNode rewrite(Filter filter, RelBuilder builder) {
    Calls calls = new Calls(filter);
    return Filters.of(filter.getInput(), calls.and(filter.getCondition(), calls.opaqueTrue()));
  }

  private static boolean isEndangered(Filter filter) {
    return RelOptUtil.conjunctions(filter.getCondition()).stream()
            .anyMatch(conjunct -> straddles(filter.getInput(), Expressions.columns(conjunct)))
        && Hazards.isDeterministic(filter.getCondition());
  }

  /** Follows columns down as far as a predicate on them can sink. */
  private static boolean straddles(RelNode input, ImmutableBitSet columns) {
    RelNode rel = Plans.unwrap(input);
    if (columns.isEmpty()) {
      return false;
    }
    if (rel instanceof TableFunctionScan) {
      if (!((TableFunctionScan) rel).getCall().isA(SqlKind.LATERAL)) {
        return false;
      }
      int width = Subplans.width(rel.getInput(0));
      return columns.length() > width
          ? columns.nth(0) < width
          : straddles(rel.getInput(0), columns);
    }
    if (rel instanceof Project) {
      List<RexNode> values = new ArrayList<>();
      columns.forEach(column -> values.add(((Project) rel).getProjects().get(column)));
      return straddles(rel.getInput(0), Expressions.columns(values));
    }
    if (rel instanceof Join) {
      int width = Subplans.width(rel.getInput(0));
      return columns.length() <= width
          ? straddles(rel.getInput(0), columns)
          : columns.nth(0) >= width && straddles(rel.getInput(1), columns.shift(-width));
    }
    if (rel instanceof Aggregate) {
      ImmutableBitSet keys = ((Aggregate) rel).getGroupSet();
      return columns.length() <= keys.cardinality()
          && straddles(
              rel.getInput(0),
              ImmutableBitSet.of(Arrays.stream(columns.toArray()).map(keys::nth).toArray()));
    }
    return rel.getInputs().stream().anyMatch(next -> straddles(next, columns));
  }
}
