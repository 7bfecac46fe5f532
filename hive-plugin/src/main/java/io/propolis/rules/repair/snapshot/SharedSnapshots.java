package io.propolis.rules.repair.snapshot;

import io.propolis.api.plan.Snapshots;
import io.propolis.hive.statement.Statement;
import io.propolis.weave.Woven;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;

/** Keeps Hive's shared work from reading one snapshot of a table in place of two. */
public final class SharedSnapshots {
  private SharedSnapshots() {}

  /** A changed plan is protected even without the repair: it may share what Hive's would not. */
  public static boolean mustStayApart(Operator<?> a, Operator<?> b) {
    return a instanceof TableScanOperator
        && b instanceof TableScanOperator
        && !snapshotOf((TableScanOperator) a).equals(snapshotOf((TableScanOperator) b))
        && (Woven.acts(RepairMixedSnapshots.class)
            || Statement.current().filter(Statement::hasChangedPlan).isPresent());
  }

  private static String snapshotOf(TableScanOperator scan) {
    return Snapshots.of(scan.getConf().getTableMetadata());
  }

  /** Goes into the test of two scans that are to be merged, and that of the inputs of two joins. */
  static final class Comparison {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(1) Operator<?> a,
        @Advice.Argument(2) Operator<?> b,
        @Advice.Return(readOnly = false) boolean same) {
      same = same && !mustStayApart(a, b);
    }
  }
}
