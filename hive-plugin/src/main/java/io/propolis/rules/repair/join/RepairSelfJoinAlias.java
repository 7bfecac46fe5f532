package io.propolis.rules.repair.join;

import io.propolis.api.Plans;
import io.propolis.api.RepairRule;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.tools.RelBuilder;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveTableScan;

/**
 * Lets three or more scans with one alias be joined, as when a view or a CTE is read three times.
 *
 * <p>A scan of which every column is used has no projection, and so keeps its alias when Hive turns
 * the plan back into an AST. Hive notices a clash between the two inputs of a join, but does not
 * look into an input that is a join itself, and fails with "Ambiguous table alias". A projection
 * makes the scan a subquery with an alias of its own.
 */
public final class RepairSelfJoinAlias extends RepairRule<Join> {
  /** Creates the rule. */
  public RepairSelfJoinAlias() {
    super(
        Join.class,
        join -> clashes(join, 0) || clashes(join, 1),
        "Tells apart three or more joined scans that have the same alias");
  }

  @Override
  public String ticket() {
    return "HIVE-28222";
  }

  @Override
  public String fixedIn() {
    return "4.2";
  }

  private static boolean clashes(Join join, int side) {
    RelNode scan = Plans.input(join, side);
    RelNode other = Plans.input(join, 1 - side);
    return scan instanceof HiveTableScan
        && other instanceof Join
        && declares(other, ((HiveTableScan) scan).getTableAlias());
  }

  /** Any operator but a join or a scan becomes a subquery, which hides the aliases in it. */
  private static boolean declares(RelNode rel, String alias) {
    return rel instanceof Join
        ? Plans.inputs(rel).stream().anyMatch(input -> declares(input, alias))
        : rel instanceof HiveTableScan
            && ((HiveTableScan) rel).getTableAlias().equalsIgnoreCase(alias);
  }

  @Override
  protected RelNode rewrite(Join join, RelBuilder builder) {
    int side = clashes(join, 0) ? 0 : 1;
    return Subplans.withInput(join, side, Projections.identity(join.getInput(side)));
  }
}
