package io.propolis.rules.graph;

import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.takesArguments;

import io.propolis.api.plan.OperatorGraph;
import io.propolis.estimate.metastore.PartitionSet;
import io.propolis.estimate.metastore.SampleAsHiveStatistics;
import io.propolis.estimate.metastore.Sampler;
import io.propolis.estimate.sample.FileSampler;
import io.propolis.hive.planner.Planning;
import io.propolis.hive.statement.Statement;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.Patch;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.PTFOperator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.lib.Node;
import org.apache.hadoop.hive.ql.lib.NodeProcessorCtx;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.optimizer.calcite.RelOptHiveTable;
import org.apache.hadoop.hive.ql.optimizer.stats.annotation.AnnotateStatsProcCtx;
import org.apache.hadoop.hive.ql.parse.ParseContext;
import org.apache.hadoop.hive.ql.parse.PrunedPartitionList;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.ColStatistics;
import org.apache.hadoop.hive.ql.plan.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * Puts estimates from the data in place of Hive's guesses, where it orders joins and where it sizes
 * its operators. Only the answers are replaced: nothing gets into the caches from which Hive
 * removes filters or answers queries.
 *
 * <p>All sampling hangs on this patch, so a Hive that it does not fit loses nothing else.
 */
// Assigning to a parameter is how advice replaces a result.
@SuppressWarnings({"UnusedVariable", "UnusedMethod"})
public final class GiveHiveEstimates implements Patch {
  private static final String TABLE = "optimizer.calcite.RelOptHiveTable";

  @Override
  public List<JoinPoint> joinPoints() {
    return Arrays.asList(
        JoinPoint.ql(TABLE, "getRowCount", RowCount.class),
        JoinPoint.ql(TABLE, named("getColStat").and(takesArguments(2)), Columns.class),
        JoinPoint.ql(
            "optimizer.stats.annotation.StatsRulesProcFactory$TableScanStatsRule",
            "process",
            Scan.class));
  }

  public static Sampler samplerOf(Statement statement) {
    return statement.sampler(
        notes ->
            statement
                .settings()
                .sampling()
                .map(limits -> FileSampler.create(statement.conf(), limits, notes))
                .orElse(Sampler.NONE));
  }

  private static Optional<Statement> statement() {
    return Statement.current().filter(it -> it.mayRewrite(GiveHiveEstimates.class));
  }

  private static boolean acts() {
    return statement().filter(it -> it.rewrite(GiveHiveEstimates.class)).isPresent();
  }

  private static Optional<SampleAsHiveStatistics> forJoinOrder(
      RelOptHiveTable table, @Nullable PrunedPartitionList partitions) {
    return Planning.current()
        .whileOrderingJoins()
        // Another order could have other cross products, and so change what the strict check
        // refuses.
        .filter(
            unused ->
                statement()
                    .filter(it -> HiveConf.StrictChecks.checkCartesian(it.conf()) == null)
                    .isPresent())
        .flatMap(tables -> tables.survey(table.getHiveTableMD(), partitions))
        .map(SampleAsHiveStatistics::new);
  }

  /** Returns the rows by which Hive is to order joins. */
  public static double rows(
      RelOptHiveTable table, @Nullable PrunedPartitionList partitions, double original) {
    return forJoinOrder(table, partitions)
        .flatMap(it -> it.rows(original))
        .filter(unused -> acts())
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
        .filter(unused -> acts())
        .orElse(original);
  }

  /** Hive has sized a scan. What a failed run has measured is better than any estimate. */
  public static void sized(TableScanOperator scan, ParseContext plan) {
    Statistics original = scan.getStatistics();
    if (original == null || original.isRuntimeStats() || !sizesMatter(scan, plan)) {
      return;
    }
    statement()
        .flatMap(it -> samplerOf(it).survey(extentOf(scan, plan), () -> extentsOf(plan)))
        .flatMap(survey -> new SampleAsHiveStatistics(survey).scan(original))
        .filter(unused -> acts())
        .ifPresent(scan::setStatistics);
  }

  /** They decide how Hive joins, and how a window is run. */
  private static boolean sizesMatter(TableScanOperator scan, ParseContext plan) {
    return !plan.getJoinOps().isEmpty()
        || OperatorGraph.downstream(scan).stream().anyMatch(PTFOperator.class::isInstance);
  }

  private static List<PartitionSet> extentsOf(ParseContext plan) {
    return plan.getTopOps().values().stream()
        .map(it -> extentOf(it, plan))
        .collect(Collectors.toList());
  }

  public static PartitionSet extentOf(TableScanOperator scan, ParseContext plan) {
    Table table = scan.getConf().getTableMetadata();
    Supplier<List<String>> columns =
        () -> Optional.ofNullable(scan.getReferencedColumns()).orElse(Collections.emptyList());
    try {
      return new PartitionSet(table, plan.getPrunedPartitions(scan), columns);
    } catch (SemanticException e) {
      // Hive is about to fail on the same question.
      return new PartitionSet(table, null, columns);
    }
  }

  static final class RowCount {
    @Advice.OnMethodExit(suppress = RuntimeException.class)
    static void exit(
        @Advice.This RelOptHiveTable table,
        @Advice.FieldValue("partitionList") @Nullable PrunedPartitionList partitions,
        @Advice.Return(readOnly = false) double rows) {
      rows = rows(table, partitions, rows);
    }
  }

  static final class Columns {
    @Advice.OnMethodExit(suppress = RuntimeException.class)
    static void exit(
        @Advice.This RelOptHiveTable table,
        @Advice.FieldValue("partitionList") @Nullable PrunedPartitionList partitions,
        @Advice.Return(readOnly = false) List<ColStatistics> columns) {
      columns = columns(table, partitions, columns);
    }
  }

  static final class Scan {
    @Advice.OnMethodExit(suppress = RuntimeException.class)
    static void exit(@Advice.Argument(0) Node scan, @Advice.Argument(2) NodeProcessorCtx context) {
      sized((TableScanOperator) scan, ((AnnotateStatsProcCtx) context).getParseContext());
    }
  }
}
