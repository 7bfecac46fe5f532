package io.propolis.rules.workaround.operators;

import io.propolis.api.plan.OperatorGraph;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.Workaround;
import java.util.Objects;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.serde.serdeConstants;

/**
 * A map join that follows a scan without a projection gets all of the table's columns. Vectorized,
 * it can fail on a TIMESTAMP WITH LOCAL TIME ZONE that the statement never reads. So it runs in row
 * mode.
 */
public final class UnreadZonedColumn extends Workaround {
  public UnreadZonedColumn() {
    super(
        Scope.CHANGED_PLANS,
        "A vectorized map join fails on an unread column with a time zone",
        JoinPoint.ql("optimizer.physical.Vectorizer", "validateMapJoinOperator", Validation.class));
  }

  public static boolean needsRowMode(MapJoinOperator join) {
    return OperatorGraph.upstream(join, FilterOperator.class::isInstance).stream()
            .filter(TableScanOperator.class::isInstance)
            .map(scan -> ((TableScanOperator) scan).getConf().getTableMetadata())
            .filter(Objects::nonNull)
            .flatMap(table -> table.getAllCols().stream())
            .anyMatch(it -> it.getType().contains(serdeConstants.TIMESTAMPLOCALTZ_TYPE_NAME))
        && acts(UnreadZonedColumn.class);
  }

  static final class Validation {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) MapJoinOperator join, @Advice.Return(readOnly = false) boolean fits) {
      fits = fits && !needsRowMode(join);
    }
  }
}
