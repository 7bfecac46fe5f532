package io.propolis.rules.repair.union;

import io.propolis.api.Phase;
import io.propolis.api.Plans;
import io.propolis.api.RuleGuard;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Subplans;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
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
public final class RepairUnionOfTableFunctions implements RuleGuard {
  @Override
  public String ticket() {
    return "HIVE-29029";
  }

  @Override
  public String summary() {
    return "Keeps a union from taking stack or explode for a list of rows";
  }

  @Override
  public Phase phase() {
    return Phase.POST_JOIN;
  }

  @Override
  public boolean guards(RelOptRule rule) {
    return rule instanceof HiveUnionSimpleSelectsToInlineTableRule;
  }

  @Override
  public boolean admits(RelOptRuleCall call) {
    List<RelNode> merged =
        Plans.inputs(call.rel(0)).stream()
            .filter(branch -> branch instanceof Project || branch instanceof TableFunctionScan)
            .filter(branch -> Plans.inputs(branch).stream().allMatch(this::isDummyTable))
            .collect(Collectors.toList());
    return merged.size() < 2 || merged.stream().noneMatch(this::isMisread);
  }

  private boolean isDummyTable(RelNode rel) {
    return rel instanceof HiveTableScan
        && SemanticAnalyzer.DUMMY_DATABASE.equals(
            ((RelOptHiveTable) rel.getTable()).getHiveTableMD().getDbName());
  }

  private boolean isMisread(RelNode branch) {
    if (branch instanceof Project) {
      return Subplans.isWindow(branch);
    }
    RexNode function = ((TableFunctionScan) branch).getCall();
    List<RexNode> arguments = Plans.operands(function);
    if (arguments.isEmpty() || !(arguments.get(0) instanceof RexCall)) {
      return true;
    }
    RexNode first = arguments.get(0);
    boolean listsRows =
        Expressions.isCall(function, "inline")
            && (first.isA(SqlKind.ARRAY_VALUE_CONSTRUCTOR) || Expressions.isCall(first, "array"));
    // Hive gives up by itself when it meets something that is no row.
    return !listsRows && Plans.operands(first).stream().allMatch(it -> it.getType().isStruct());
  }
}
