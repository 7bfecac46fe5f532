package io.propolis.rules.repair.reader;

import io.propolis.api.ValueRepair;
import io.propolis.exec.orc.BatchOrcInputFormat;
import io.propolis.exec.repair.FloatFilterOrcInputFormat;
import io.propolis.hive.modes.Scan;
import io.propolis.hive.statement.Statement;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.WovenRepair;
import java.util.ArrayList;
import java.util.List;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.io.orc.OrcInputFormat;
import org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat;
import org.apache.hadoop.hive.ql.parse.ParseContext;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;

/**
 * Keeps the filter that Hive pushes into the readers of ORC and Parquet from losing rows. It gets a
 * {@link ReaderFilter form} that a reader judges rightly. An ORC scan that still tests a FLOAT or
 * DOUBLE gets {@link FloatFilterOrcInputFormat}. The filter above the scan stays as it is.
 */
public final class RepairReaderFilter extends WovenRepair implements ValueRepair {
  public RepairReaderFilter() {
    super(
        "Keeps ORC and Parquet from skipping rows for NaN, -0.0 or text that a type cuts",
        JoinPoint.ql("parse.TaskCompiler", "compile", Compiled.class));
  }

  /** Hive has finished the tasks, or has found that the server can fetch the rows. */
  public static void repair(ParseContext plan, List<Task<?>> tasks) {
    for (Scan scan : Scan.of(tasks, plan.getFetchTask())) {
      TableScanDesc desc = scan.operator.getConf();
      List<PartitionDesc> orc = new ArrayList<>(scan.partitions);
      orc.removeIf(it -> !isIn(it, OrcInputFormat.class) && !isIn(it, BatchOrcInputFormat.class));
      boolean hasParquet = scan.partitions.stream().anyMatch(RepairReaderFilter::isParquet);
      if (desc.getFilterExpr() == null || (orc.isEmpty() && !hasParquet)) {
        continue;
      }
      ReaderFilter filter = new ReaderFilter(desc.getFilterExpr(), hasParquet);
      if (filter.isChanged && acts(RepairReaderFilter.class)) {
        desc.setFilterExpr(filter.condition);
        if (desc.getSerializedFilterExpr() != null) {
          desc.setSerializedFilterExpr(
              SerializationUtilities.serializeExpression(filter.condition));
        }
      }
      if (filter.testsFloats && !orc.isEmpty()) {
        guardSplits(scan, orc);
      }
    }
  }

  private static boolean isIn(PartitionDesc partition, Class<?> format) {
    return format.equals(partition.getInputFileFormatClass());
  }

  private static boolean isParquet(PartitionDesc partition) {
    Class<?> format = partition.getInputFileFormatClass();
    return format != null && MapredParquetInputFormat.class.isAssignableFrom(format);
  }

  /** A fetch of a table without partitions goes by the table's description. */
  private static void guardSplits(Scan scan, List<PartitionDesc> orc) {
    Statement statement = Statement.current().orElseThrow(IllegalStateException::new);
    boolean isFetch = scan.vertex == null;
    if ((isFetch || statement.admitsOwnClasses()) && acts(RepairReaderFilter.class)) {
      orc.stream()
          .filter(it -> isIn(it, OrcInputFormat.class))
          .forEach(it -> it.setInputFileFormatClass(FloatFilterOrcInputFormat.class));
      if (!isFetch) {
        statement.shipOwnClasses();
      } else if (!scan.operator.getConf().getTableMetadata().isPartitioned()) {
        orc.get(0).getTableDesc().setInputFileFormatClass(FloatFilterOrcInputFormat.class);
      }
    }
  }

  static final class Compiled {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) ParseContext plan, @Advice.Argument(1) List<Task<?>> tasks) {
      repair(plan, tasks);
    }
  }
}
