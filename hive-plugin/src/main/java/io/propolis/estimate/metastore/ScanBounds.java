package io.propolis.estimate.metastore;

import io.propolis.estimate.model.TableBounds;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.io.AcidUtils;

/**
 * Bounds what a scan reads: from all its files, or from statistics that are known to be exact. Any
 * tool may add files to a table without transactions, so there a listing must confirm them.
 */
final class ScanBounds implements TableBounds {
  /** Statistics count characters, each of which takes up to so many bytes. */
  private static final double CHARACTER = 4;

  private final PartitionSet partitionSet;
  private final GatheredColumns gathered;
  private final TableBounds files;
  private final boolean isCounted;

  ScanBounds(PartitionSet partitionSet, GatheredColumns gathered, Optional<Listing> listing) {
    this.partitionSet = partitionSet;
    this.gathered = gathered;
    files = listing.map(it -> it.files).orElse(TableBounds.ofRows(UNBOUNDED));
    isCounted =
        partitionSet.parts.stream().allMatch(PartitionSet.Part::hasCurrentCount)
            && (AcidUtils.isTransactionalTable(partitionSet.table)
                || listing.filter(it -> it.hasCountedSizes).isPresent());
  }

  @Override
  public double rows() {
    return isCounted
        ? (double) partitionSet.parts.stream().mapToLong(PartitionSet.Part::rows).sum()
        : files.rows();
  }

  @Override
  public double bytes(String column) {
    if (partitionSet.table.isPartitionKey(column)) {
      return rows() * longest(column);
    }
    double stored = files.bytes(column);
    if (stored < UNBOUNDED
        || !isCounted
        || !partitionSet.parts.stream().allMatch(part -> part.hasCurrentStatistics(column))) {
      return stored;
    }
    return gathered
        .of(column)
        .filter(it -> !it.getColumnType().contains("<"))
        .map(it -> CHARACTER * it.getAvgColLen() * rows())
        .orElse(UNBOUNDED);
  }

  @Override
  public double longest(String column) {
    List<String> keys =
        partitionSet.table.getPartCols().stream()
            .map(FieldSchema::getName)
            .collect(Collectors.toList());
    int position = keys.indexOf(column);
    return position < 0
        ? files.longest(column)
        : CHARACTER
            * partitionSet.parts.stream()
                .mapToInt(it -> it.value(position).length())
                .reduce(1, Math::max);
  }

  @Override
  public double repeats(String column) {
    return files.repeats(column);
  }

  @Override
  public double span(String column) {
    return files.span(column);
  }
}
