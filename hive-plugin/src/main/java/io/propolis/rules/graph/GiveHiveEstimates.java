package io.propolis.rules.graph;

import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.takesArguments;

import io.propolis.api.plan.OperatorGraph;
import io.propolis.estimate.metastore.PartitionSet;
import io.propolis.estimate.metastore.SampleAsHiveStatistics;
import io.propolis.hive.planner.Planning;
import io.propolis.hive.statement.Statement;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.Woven;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.PTFOperator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.lib.Node;
import org.apache.hadoop.hive.ql.lib.NodeProcessorCtx;
import org.apache.hadoop.hive.ql.optimizer.calcite.RelOptHiveTable;
import org.apache.hadoop.hive.ql.optimizer.stats.annotation.AnnotateStatsProcCtx;
import org.apache.hadoop.hive.ql.parse.ParseContext;
import org.apache.hadoop.hive.ql.parse.PrunedPartitionList;
import org.apache.hadoop.hive.ql.plan.ColStatistics;
import org.apache.hadoop.hive.ql.plan.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * Puts estimates from the data in place of Hive's guesses, where it orders joins and where it sizes
 * its operators. Only the answers are replaced: nothing gets into the caches from which Hive
 * removes filters or answers queries.
 */
public final class GiveHiveEstimates extends Woven {
  private static final String TABLE = "optimizer.calcite.RelOptHiveTable";

  public GiveHiveEstimates() {
    super(
        GraphPasses.FAMILY,
        "in join-order, and after",
        "Gives Hive estimates from the data for tables without statistics",
        JoinPoint.ql(TABLE, "getRowCount", RowCount.class),
        JoinPoint.ql(TABLE, named("getColStat").and(takesArguments(2)), Columns.class),
        JoinPoint.ql(
            "optimizer.stats.annotation.StatsRulesProcFactory$TableScanStatsRule",
            "process",
            Scan.class));
  }

  private static Optional<SampleAsHiveStatistics> forJoinOrder(
      RelOptHiveTable table, @Nullable PrunedPartitionList partitions) {
    return Planning.current()
        .whileOrderingJoins()
        // Another order could have other cross products, and so change what the strict check
        // refuses.
        .filter(
            unused ->
                Statement.current()
                    .filter(it -> HiveConf.StrictChecks.checkCartesian(it.conf()) == null)
                    .isPresent())
        .flatMap(tables -> tables.tableSample(table.getHiveTableMD(), partitions))
        .map(SampleAsHiveStatistics::new);
  }

  /** Returns the rows by which Hive is to order joins. */
  public static double rows(
      RelOptHiveTable table, @Nullable PrunedPartitionList partitions, double original) {
    return forJoinOrder(table, partitions)
        .flatMap(it -> it.rows(original))
        .filter(unused -> acts(GiveHiveEstimates.class))
        .map(Long::doubleValue)
        .orElse(original);
  }

  /** Returns the column statistics by which Hive is to order joins. */
  public static List<ColStatistics> columns(
      RelOptHiveTable table,
      @Nullable PrunedPartitionList partitions,
      List<ColStatistics> original) {
    return forJoinOrder(table, partitions)
        .flatMap(it -> it.columns(original, (long) table.getRowCount()))
        .filter(unused -> acts(GiveHiveEstimates.class))
        .orElse(original);
  }

  /** Hive has sized a scan. What a failed run has measured is better than any estimate. */
  public static void sized(TableScanOperator scan, ParseContext plan) {
    Statistics original = scan.getStatistics();
    if (original == null || original.isRuntimeStats() || !sizesMatter(scan, plan)) {
      return;
    }
    Statement.current()
        .flatMap(
            it ->
                Planning.samplerOf(it)
                    .tableSample(PartitionSet.readBy(scan, plan), () -> scansOf(plan)))
        .flatMap(tableSample -> new SampleAsHiveStatistics(tableSample).scan(original))
        .filter(unused -> acts(GiveHiveEstimates.class))
        .ifPresent(scan::setStatistics);
  }

  /** They decide how Hive joins, and how a window is run. */
  private static boolean sizesMatter(TableScanOperator scan, ParseContext plan) {
    return !plan.getJoinOps().isEmpty()
        || OperatorGraph.downstream(scan).stream().anyMatch(PTFOperator.class::isInstance);
  }

  private static List<PartitionSet> scansOf(ParseContext plan) {
    return plan.getTopOps().values().stream()
        .map(it -> PartitionSet.readBy(it, plan))
        .collect(Collectors.toList());
  }

  static final class RowCount {
    @Advice.OnMethodExit
    static void exit(
        @Advice.This RelOptHiveTable table,
        @Advice.FieldValue("partitionList") @Nullable PrunedPartitionList partitions,
        @Advice.Return(readOnly = false) double rows) {
      rows = rows(table, partitions, rows);
    }
  }

  static final class Columns {
    @Advice.OnMethodExit
    static void exit(
        @Advice.This RelOptHiveTable table,
        @Advice.FieldValue("partitionList") @Nullable PrunedPartitionList partitions,
        @Advice.Return(readOnly = false) List<ColStatistics> columns) {
      columns = columns(table, partitions, columns);
    }
  }

  static final class Scan {
    @Advice.OnMethodExit
    static void exit(@Advice.Argument(0) Node scan, @Advice.Argument(2) NodeProcessorCtx context) {
      sized((TableScanOperator) scan, ((AnnotateStatsProcCtx) context).getParseContext());
    }
  }
}
