package io.propolis.estimate.metastore;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.hadoop.hive.ql.plan.ColStatistics;
import org.apache.hadoop.hive.ql.plan.Statistics;
import org.apache.hadoop.hive.ql.stats.StatsUtils;

/**
 * A table sample in Hive's terms. Each answer is empty if Hive's own is as good. One that rests on
 * part of the files is never smaller than Hive's, since the other files may hold nearly all of the
 * data.
 */
public final class SampleAsHiveStatistics {
  private final TableSample tableSample;

  public SampleAsHiveStatistics(TableSample tableSample) {
    this.tableSample = tableSample;
  }

  public Optional<Long> rows(double original) {
    return tableSample
        .recount()
        .map(rows -> Math.max(1, Math.round(rows.value())))
        .filter(rows -> rows >= original || tableSample.countsAllFiles());
  }

  /** Replaces Hive's guesses, and all that it gathered if that is stale. */
  public Optional<List<ColStatistics>> columns(List<ColStatistics> original, long rows) {
    boolean recounted = tableSample.recount().isPresent();
    Predicate<ColStatistics> isWanted = it -> it != null && (recounted || it.isEstimated());
    if (original.stream().filter(isWanted).count() > TableSample.MAX_COLUMNS) {
      return Optional.empty();
    }
    List<ColStatistics> columns = new ArrayList<>(original);
    columns.replaceAll(
        column ->
            !isWanted.test(column)
                ? column
                : tableSample
                    .column(column.getColumnName())
                    .map(
                        it ->
                            it.toColStatistics(
                                column.getColumnName(), column.getColumnType(), rows))
                    .orElse(column));
    return Optional.of(columns).filter(it -> !it.equals(original));
  }

  /** Describes a scan as Hive would after ANALYZE. */
  public Optional<Statistics> scan(Statistics original) {
    Optional<Long> recount = rows((double) original.getNumRows());
    long rows = recount.orElse(original.getNumRows());
    List<ColStatistics> old =
        Optional.ofNullable(original.getColumnStats()).orElse(Collections.emptyList());
    List<ColStatistics> columns = columns(old, rows).orElse(old);
    // Hive would take the guessed size of a column without a sample for a known one.
    if ((columns.equals(old) && !recount.isPresent())
        || columns.stream().anyMatch(it -> it.isEstimated() && !it.getColumnType().contains("<"))) {
      return Optional.empty();
    }
    StatsUtils.inferAndSetPrimaryKey(rows, columns);
    Statistics sized =
        new Statistics(
            rows,
            StatsUtils.getDataSizeFromColumnStats(rows, columns),
            original.getTotalFileSize(),
            0);
    if (columns.stream().anyMatch(ColStatistics::isEstimated)) {
      sized.setDataSize(Math.max(sized.getDataSize(), original.getDataSize()));
    }
    sized.addToColumnStats(columns);
    sized.setBasicStatsState(Statistics.State.COMPLETE);
    sized.setColumnStatsState(
        columns.stream().anyMatch(ColStatistics::isEstimated)
            ? Statistics.State.PARTIAL
            : Statistics.State.COMPLETE);
    return Optional.of(sized)
        .filter(it -> it.getDataSize() >= original.getDataSize() || tableSample.countsAllFiles());
  }
}
