package io.propolis.rules.repair.union;

import io.propolis.api.Phase;
import io.propolis.api.Plans;
import io.propolis.api.RepairGuard;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Subplans;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rex.RexNode;
import org.apache.hadoop.hive.ql.optimizer.calcite.RelOptHiveTable;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveTableScan;
import org.apache.hadoop.hive.ql.optimizer.calcite.rules.HiveUnionSimpleSelectsToInlineTableRule;
import org.apache.hadoop.hive.ql.parse.SemanticAnalyzer;

/**
 * Keeps the table functions in {@code SELECT stack(1, 'a') UNION ALL SELECT stack(1, 'b')}.
 *
 * <p>Hive merges the branches that have no FROM into one {@code inline(array(row, …))}, and takes
 * every table function among them for such a call. It fails on a first argument that is a literal,
 * and turns an {@code explode} of structs into an {@code inline}. It also puts a window function
 * into a row, where none may stand. Such a union stays as it is.
 */
public final class RepairUnionOfTableFunctions extends RepairGuard {
  @Override
  public String ticket() {
    return "HIVE-29029";
  }

  /** Creates the guard. */
  public RepairUnionOfTableFunctions() {
    super(
        Phase.POST_JOIN,
        rule -> rule instanceof HiveUnionSimpleSelectsToInlineTableRule,
        "Keeps a union from taking stack or explode for a list of rows");
  }

  @Override
  public boolean admits(RelOptRuleCall call) {
    return Plans.inputs(call.rel(0)).stream()
        .filter(branch -> Plans.inputs(branch).stream().allMatch(this::isDummyTable))
        .noneMatch(this::isMisread);
  }

  private boolean isDummyTable(RelNode rel) {
    return rel instanceof HiveTableScan
        && SemanticAnalyzer.DUMMY_DATABASE.equals(
            ((RelOptHiveTable) rel.getTable()).getHiveTableMD().getDbName());
  }

  private boolean isMisread(RelNode branch) {
    return branch instanceof TableFunctionScan
        ? !listsRows(((TableFunctionScan) branch).getCall())
        : Subplans.isWindow(branch);
  }

  private static boolean listsRows(RexNode function) {
    return Expressions.isCall(function, "inline")
        && Expressions.isCall(Plans.operands(function).get(0), "array");
  }
}
