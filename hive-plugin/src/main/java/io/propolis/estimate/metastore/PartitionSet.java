package io.propolis.estimate.metastore;

import io.propolis.api.Estimate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.hadoop.hive.common.StatsSetupConst;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.metadata.Partition;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.parse.ParseContext;
import org.apache.hadoop.hive.ql.parse.PrunedPartitionList;
import org.apache.hadoop.hive.ql.parse.SemanticAnalyzer;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.jspecify.annotations.Nullable;

/** A table, or the partitions of it that a scan reads, and what the metastore has counted there. */
public final class PartitionSet {
  /** One partition, or a table without any. */
  public static final class Part {
    public final String name;
    public final StorageDescriptor storage;
    private final List<String> values;
    private final Map<String, String> parameters;
    private final Supplier<Properties> serDeProperties;

    private Part(
        String name,
        StorageDescriptor storage,
        List<String> values,
        Map<String, String> parameters,
        Supplier<Properties> serDeProperties) {
      this.serDeProperties = serDeProperties;
      this.name = name;
      this.storage = storage;
      this.values = values;
      this.parameters = parameters;
    }

    /** Returns the text of a partition column's value. */
    public String value(int position) {
      return values.get(position);
    }

    /** Returns what Hive gives the SerDe, beside the table's properties. */
    public Properties serDeProperties() {
      return serDeProperties.get();
    }

    /** Returns a text that changes whenever the same files may give other rows. */
    public String definition() {
      return values + " " + storage + " " + new TreeMap<>(parameters);
    }

    /** Returns 0 if they were never counted. */
    public long rows() {
      return Math.max(0, NumberUtils.toLong(parameters.get(StatsSetupConst.ROW_COUNT)));
    }

    /** Returns the size of the files when Hive last looked, or 0. */
    public long bytes() {
      return Math.max(0, NumberUtils.toLong(parameters.get(StatsSetupConst.TOTAL_SIZE)));
    }

    /** Returns whether Hive has counted the rows after the last write that it knows of. */
    boolean hasCurrentCount() {
      return StatsSetupConst.areBasicStatsUptoDate(parameters) && (rows() > 0 || bytes() == 0);
    }

    boolean hasCurrentStatistics(String column) {
      return StatsSetupConst.areColumnStatsUptoDate(parameters, column);
    }

    /** Returns whether Hive knows of a write that the count has missed. */
    public boolean isOutdated() {
      return rows() > 0 && !StatsSetupConst.areBasicStatsUptoDate(parameters);
    }
  }

  /** With more of its bytes in partitions that nobody counted, a table counts as not analyzed. */
  private static final double MAX_UNCOUNTED = 0.5;

  private static final Estimate UNCOUNTED = Estimate.between(0.5, 1, 2);

  public final Table table;

  /** In the order of their names. None if the table has no files of its own, or not yet. */
  public final List<Part> parts = new ArrayList<>();

  /** Names columns that the statement is known to read, and so has to have a grant on. */
  public final Supplier<List<String>> columnsRead;

  /** Ignores the partitions of a table that has none. */
  public PartitionSet(
      Table table, @Nullable PrunedPartitionList partitions, Supplier<List<String>> columnsRead) {
    this.columnsRead = columnsRead;
    this.table = table;
    if (table.isNonNative()
        || table.isMaterializedTable()
        || table.getTableName().equals(SemanticAnalyzer.DUMMY_TABLE)) {
      return;
    }
    if (!table.isPartitioned()) {
      parts.add(
          new Part(
              "",
              table.getSd(),
              Collections.emptyList(),
              table.getParameters(),
              table::getMetadata));
    } else if (partitions != null) {
      for (Partition it : partitions.getNotDeniedPartns()) {
        parts.add(
            new Part(
                String.join("/", it.getValues()),
                it.getTPartition().getSd(),
                it.getValues(),
                it.getParameters(),
                it::getMetadataFromPartitionSchema));
      }
      parts.sort(Comparator.comparing(part -> part.name));
    }
  }

  public String name() {
    return table.getFullyQualifiedName();
  }

  /**
   * Returns the metastore's count. Partitions without one are taken to be like the others, byte for
   * byte. A count of 0 is a guess, since that is also what files show that were never counted.
   */
  public Estimate countedRows() {
    double rows = 0;
    double counted = 0;
    double uncounted = 0;
    for (Part part : parts) {
      rows += (double) part.rows();
      counted += part.rows() > 0 ? (double) part.bytes() : 0;
      uncounted += part.rows() > 0 ? 0 : (double) part.bytes();
    }
    if (!parts.isEmpty() && (rows == 0 || uncounted > MAX_UNCOUNTED * (counted + uncounted))) {
      return Estimate.guess(1, name());
    }
    Estimate known = Estimate.real(rows);
    return uncounted == 0
        ? known
        : known.plus(UNCOUNTED.times(Estimate.real(rows * uncounted / counted)));
  }

  /** Returns whether the columns that are read have current statistics, by the last partition. */
  public boolean isAnalyzed() {
    Part last = parts.get(parts.size() - 1);
    return last.hasCurrentCount()
        && columnsRead.get().stream()
            .allMatch(column -> table.isPartitionKey(column) || last.hasCurrentStatistics(column));
  }

  /** Returns what one of Hive's scan operators reads. */
  public static PartitionSet readBy(TableScanOperator scan, ParseContext plan) {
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
}
