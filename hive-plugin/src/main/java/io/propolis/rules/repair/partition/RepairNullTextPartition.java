package io.propolis.rules.repair.partition;

import io.propolis.weave.JoinPoint;
import io.propolis.weave.WovenRepair;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.parse.ParseContext;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;

/**
 * Lets {@code WHERE p IS NULL} find the partition of NULLs when {@code p} is a string.
 *
 * <p>Hive's pruner takes that partition's value for NULL. The filter over the scan takes it for the
 * partition's name, which only a number or a date fails to parse. So the right partition is read,
 * and all its rows are dropped. Once the partitions have been chosen, and if that one is among
 * them, the filter is made to read the column as the pruner does.
 *
 * <p>Three cases stay as in Hive:
 *
 * <ul>
 *   <li>A test that spells out the name, such as {@code p LIKE '%HIVE%'}. Scripts find the
 *       partition that way.
 *   <li>The value in a select list, an aggregate, or a condition that cannot move down to the scan.
 *       Hive reads it as text there under every setting.
 *   <li>A BOOLEAN or a short VARCHAR, if the scan also reads a partition whose real value is {@code
 *       true} or the beginning of the name. The rows of the two hold the same value.
 * </ul>
 */
public final class RepairNullTextPartition extends WovenRepair {
  public RepairNullTextPartition() {
    super(
        "Has a filter take a string column's partition of NULLs for NULL",
        JoinPoint.ql("optimizer.pcr.PartitionConditionRemover", "transform", Pruned.class));
  }

  @Override
  public String ticket() {
    return "HIVE-29637";
  }

  /** Edits the filters, before Hive drops the conditions that it thinks pruning has settled. */
  public static void repair(ParseContext plan) throws SemanticException {
    for (TableScanOperator scan : plan.getTopOps().values()) {
      Table table = scan.getConf().getTableMetadata();
      if (table != null && table.isPartitioned()) {
        repairFilters(scan, scan, plan);
      }
    }
  }

  private static void repairFilters(Operator<?> parent, TableScanOperator scan, ParseContext plan)
      throws SemanticException {
    for (Operator<?> child : parent.getChildOperators()) {
      if (child instanceof FilterOperator) {
        FilterDesc filter = ((FilterOperator) child).getConf();
        if (!filter.getIsSamplingPred()) {
          repairFilter(filter, scan, plan);
        }
        repairFilters(child, scan, plan);
      }
    }
  }

  private static void repairFilter(FilterDesc filter, TableScanOperator scan, ParseContext plan)
      throws SemanticException {
    NullPartitionNames names =
        new NullPartitionNames(
            plan.getPrunedPartitions(scan).getPartitions(),
            plan.getConf().get("hive.exec.default.partition.name"));
    ExprNodeDesc repaired = names.readAsNull(filter.getPredicate());
    if (repaired.equals(filter.getPredicate()) || !acts(RepairNullTextPartition.class)) {
      return;
    }
    filter.setPredicate(repaired);
    // Shared work makes a filter of the scan's copy. A storage handler's rows hold real NULLs.
    ExprNodeDesc copy = scan.getConf().getFilterExpr();
    if (copy != null && !scan.getConf().getTableMetadata().isNonNative()) {
      scan.getConf().setFilterExpr((ExprNodeGenericFuncDesc) names.readAsNull(copy));
    }
  }

  static final class Pruned {
    @Advice.OnMethodEnter
    static void enter(@Advice.Argument(0) ParseContext plan) throws SemanticException {
      repair(plan);
    }
  }
}
