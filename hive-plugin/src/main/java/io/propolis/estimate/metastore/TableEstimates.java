package io.propolis.estimate.metastore;

import io.propolis.api.Estimate;
import io.propolis.api.Hazards;
import io.propolis.api.plan.Expressions;
import io.propolis.estimate.model.Column;
import io.propolis.estimate.model.Effort;
import io.propolis.estimate.model.Sample;
import io.propolis.estimate.model.StatisticsSource;
import io.propolis.estimate.model.TableBounds;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.metadata.Partition;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.optimizer.calcite.RelOptHiveTable;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveTableScan;
import org.apache.hadoop.hive.ql.parse.PrunedPartitionList;
import org.apache.hadoop.hive.ql.parse.SemanticAnalyzer;
import org.apache.hadoop.hive.ql.plan.ColStatistics;
import org.apache.hadoop.hive.ql.stats.BasicStats;
import org.apache.hadoop.hive.ql.stats.Partish;
import org.apache.hive.com.google.common.base.Suppliers;
import org.jspecify.annotations.Nullable;

/**
 * The statistics of a table, or of some partitions: the metastore's, unless the files know better.
 */
final class TableEstimates implements StatisticsSource.TableFacts {
  /** What a filter may leave of a table whose storage handler counts only the whole. */
  private static final Estimate SOME_PARTITIONS = Estimate.between(0.001, 0.1, 1);

  /** If a range has at most so many integers for each value of one partition, none is sampled. */
  private static final double DENSE = 4;

  private final HiveTableScan scan;
  private final RelOptHiveTable table;
  private final PrunedPartitionList partitions;
  private final GatheredColumns gathered;
  private final Estimate counted;
  private final Supplier<Optional<TableSample>> tableSample;
  private final Supplier<TableBounds> bounds;
  private final Map<Integer, Column> columns = new HashMap<>();

  TableEstimates(
      HiveTableScan scan,
      PrunedPartitionList partitions,
      boolean pruned,
      GatheredColumns gathered,
      PlanTables files) {
    this.scan = scan;
    this.table = PartitionedRead.tableOf(scan);
    this.partitions = partitions;
    this.gathered = gathered;
    Table metadata = table.getHiveTableMD();
    if (metadata.getTableName().equals(SemanticAnalyzer.DUMMY_TABLE)) {
      counted = Estimate.real(1);
      tableSample = Optional::empty;
      bounds = () -> TableBounds.ofRows(1);
    } else if (metadata.isNonNative() || metadata.isMaterializedTable()) {
      counted = countedByHandler(metadata, partitions, pruned);
      tableSample = Optional::empty;
      bounds = () -> TableBounds.ofRows(boundByHandler(metadata));
    } else {
      PartitionSet partitionSet = files.partitionSetOf(metadata, partitions);
      counted = partitionSet.countedRows();
      tableSample = () -> files.tableSample(partitionSet);
      bounds =
          Suppliers.memoize(
                  () -> new ScanBounds(partitionSet, gathered, files.listAll(partitionSet)))
              ::get;
    }
  }

  /** A handler may answer for each partition with the count of the whole table. */
  private static Estimate countedByHandler(
      Table table, PrunedPartitionList partitions, boolean pruned) {
    double whole = (double) new BasicStats(Partish.buildFor(table)).getNumRows();
    if (whole <= 0) {
      return Estimate.guess(1, table.getFullyQualifiedName());
    }
    if (!pruned) {
      return Estimate.real(whole);
    }
    double sum = 0;
    for (Partition partition : partitions.getNotDeniedPartns()) {
      double rows = (double) new BasicStats(Partish.buildFor(table, partition)).getNumRows();
      if (rows <= 0 || rows >= whole) {
        return Estimate.real(whole).times(SOME_PARTITIONS);
      }
      sum += rows;
    }
    return Estimate.real(Math.max(1, Math.min(whole, sum)));
  }

  /** A handler such as Iceberg's counts the rows of the snapshot that is read. */
  private static double boundByHandler(Table table) {
    boolean counts =
        table.isNonNative()
            && table.getMetaTable() == null
            && table.getStorageHandler().canProvideBasicStatistics();
    long whole = counts ? new BasicStats(Partish.buildFor(table)).getNumRows() : 0;
    return whole > 0 ? (double) whole : TableBounds.UNBOUNDED;
  }

  @Override
  public TableBounds bounds() {
    return bounds.get();
  }

  private Optional<Estimate> recount() {
    return tableSample.get().flatMap(TableSample::recount);
  }

  @Override
  public Estimate rows() {
    return recount().orElse(counted);
  }

  @Override
  public boolean isPrunedBy(RexNode conjunct) {
    ImmutableBitSet read = Expressions.columns(conjunct);
    return !read.isEmpty()
        && table.containsPartitionColumnsOnly(read)
        && Hazards.isDeterministic(conjunct);
  }

  @Override
  public Optional<Sample> sample() {
    return tableSample.get().map(it -> it.sample(scan));
  }

  @Override
  public Column column(int index) {
    return columns.computeIfAbsent(index, this::describe);
  }

  private Column describe(int index) {
    String name = table.getHiveTableMD().getFullyQualifiedName();
    if (!rows().isReal()) {
      return Column.unknown(name);
    }
    ColumnInfo partitionColumn = table.getPartColInfoMap().get(index);
    if (partitionColumn != null) {
      Column column = convert(gathered.ofPartitionColumn(partitionColumn));
      return PartitionGaps.median(partitionColumn, partitions.getNotDeniedPartns())
          .map(column::withGap)
          .orElse(column);
    }
    return Optional.ofNullable(table.getNonPartColInfoMap().get(index))
        .flatMap(this::describe)
        .orElseGet(() -> Column.unknown(name + "." + scan.getRowType().getFieldNames().get(index)));
  }

  private Optional<Column> describe(ColumnInfo column) {
    String name = column.getInternalName();
    Supplier<Optional<SampledColumn>> sampled =
        () -> tableSample.get().flatMap(it -> it.column(name));
    Optional<ColStatistics> known = recount().isPresent() ? Optional.empty() : gathered.of(name);
    if (!known.isPresent()) {
      return sampled.get().map(it -> it.toColumn(column.getTypeName()));
    }
    // Of several partitions the metastore tells the greatest distinct count, and of a date none.
    Column converted = convert(known.get());
    long count = known.get().getCountDistint();
    if (count > 0 && partitions.getNotDeniedPartns().size() <= 1) {
      return Optional.of(converted);
    }
    String type = column.getTypeName();
    Estimate values = converted.valuesInRange();
    boolean fillsRange =
        count > 0
            ? type.matches(".*int|date") && values.value() <= DENSE * (double) count
            : type.equals("date");
    if (fillsRange
        && values.isReal()
        && !tableSample.get().filter(it -> it.effort() == Effort.ALL).isPresent()) {
      double most = Math.max(values.value(), (double) count);
      return Optional.of(
          converted.withDistinct(
              () -> Estimate.distinctBetween(count > 0 ? (double) count : most, most, most)));
    }
    return Optional.of(converted.withDistinctOfAtLeast(() -> sampled.get().map(it -> it.distinct)));
  }

  private Column convert(ColStatistics column) {
    long distinct = column.getCountDistint();
    ColStatistics.Range range = column.getRange();
    String name = table.getHiveTableMD().getFullyQualifiedName() + "." + column.getColumnName();
    return new Column(
        distinct > 0 ? Estimate.real((double) distinct) : Estimate.guess(1, name),
        Estimate.real((double) Math.max(0, column.getNumNulls())).per(rows()).min(Estimate.real(1)),
        bound(range == null ? null : range.minValue),
        bound(range == null ? null : range.maxValue),
        column.getAvgColLen());
  }

  private static Estimate bound(@Nullable Number value) {
    return value == null ? Estimate.guess(0) : Estimate.real(value.doubleValue());
  }
}
