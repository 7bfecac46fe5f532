package io.propolis.rules.workaround.operators;

import io.propolis.weave.JoinPoint;
import io.propolis.weave.Workaround;
import java.util.List;
import java.util.stream.Collectors;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.RowSchema;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * When Hive saves the shuffle of a GROUP BY, it gives the reducer's operator the columns of the map
 * side's. With a DISTINCT function, those have its arguments after the keys, and a variance is a
 * struct there. A map join above then takes the function's result for such a value, and fails.
 */
public final class MergedDistinctColumns extends Workaround {
  public MergedDistinctColumns() {
    super(
        Scope.CHANGED_PLANS,
        "Hive mistypes a DISTINCT aggregate or a variance whose shuffle it has saved",
        JoinPoint.ql(
            "optimizer.correlation.CorrelationUtilities",
            "removeReduceSinkForGroupBy",
            Merging.class));
  }

  /** Gives the merged operator the columns back that it had, if it now has others. */
  public static void restore(GroupByOperator grouping, RowSchema own) {
    if (!types(grouping.getSchema()).equals(types(own)) && acts(MergedDistinctColumns.class)) {
      List<String> names = grouping.getConf().getOutputColumnNames();
      grouping.setSchema(own);
      grouping
          .getColumnExprMap()
          .keySet()
          .retainAll(names.subList(0, grouping.getConf().getKeys().size()));
    }
  }

  private static List<TypeInfo> types(RowSchema columns) {
    return columns.getSignature().stream().map(ColumnInfo::getType).collect(Collectors.toList());
  }

  static final class Merging {
    @Advice.OnMethodEnter
    static RowSchema enter(@Advice.Argument(1) GroupByOperator grouping) {
      return grouping.getSchema();
    }

    @Advice.OnMethodExit
    static void exit(@Advice.Argument(1) GroupByOperator grouping, @Advice.Enter RowSchema own) {
      restore(grouping, own);
    }
  }
}
