package io.propolis.estimate.sample;

import io.propolis.api.Estimate;
import io.propolis.estimate.metastore.PartitionSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.hive.common.ValidWriteIdList;
import org.jspecify.annotations.Nullable;

/** The files in some partitions of a set, and what follows for all of them. */
final class Inventory {
  /** A listed file, and how many like it the partition set has. */
  static final class DataFile {
    final FileStatus status;
    final PartitionSet.Part part;
    final double weight;

    DataFile(FileStatus status, PartitionSet.Part part, double weight) {
      this.status = status;
      this.part = part;
      this.weight = weight;
    }

    double bytes() {
      return weight * (double) status.getLen();
    }

    /** Returns what changes when the file does. */
    String version() {
      return status.getPath() + " " + status.getLen() + " " + status.getModificationTime();
    }

    @Override
    public String toString() {
      return version() + " " + weight;
    }
  }

  private static final int SAMPLED_PARTS = 8;

  /** Up to so many partitions of unknown size are all listed, since any may hold most rows. */
  private static final int MAX_UNSIZED_PARTS = 64;

  /** Files that differ by this factor from what the metastore knows make its statistics stale. */
  static final double DRIFT = 1.25;

  final PartitionSet partitionSet;
  final @Nullable ValidWriteIdList snapshot;
  final List<DataFile> files = new ArrayList<>();
  final List<DataFile> deletions = new ArrayList<>();

  /** Whether every partition was listed. */
  boolean complete = true;

  /** Whether the files hold no row that the snapshot hides. */
  boolean showsAllRows = true;

  /** Whether each listed partition has, to the byte, the size that the metastore knows. */
  boolean hasCountedSizes = true;

  private double countedBytes;
  private double variance;

  /**
   * Lists partitions that the metastore has sized and ones that it has not, as they may differ.
   *
   * @param all whether to list every one of both kinds, if the budget can spare that
   */
  Inventory(PartitionSet partitionSet, Lister lister, boolean all) throws Unavailable {
    this.partitionSet = partitionSet;
    snapshot = lister.snapshotOf(partitionSet.table);
    Map<Boolean, List<PartitionSet.Part>> kinds =
        partitionSet.parts.stream().collect(Collectors.partitioningBy(part -> part.bytes() > 0));
    for (Map.Entry<Boolean, List<PartitionSet.Part>> kind : kinds.entrySet()) {
      int count = kind.getValue().size();
      int most = kind.getKey() ? FileSample.MAX_FILES : MAX_UNSIZED_PARTS;
      add(
          kind.getValue(),
          count <= SAMPLED_PARTS || ((all || count <= most) && lister.canSpare(count)),
          lister);
    }
    files.sort(Comparator.comparing(file -> file.part.name));
  }

  private void add(List<PartitionSet.Part> parts, boolean all, Lister lister) throws Unavailable {
    complete &= all;
    double total = parts.stream().mapToDouble(Inventory::weightOf).sum();
    List<Double> totals = new ArrayList<>();
    for (WeightedPick<PartitionSet.Part> share :
        WeightedPick.pick(parts, Inventory::weightOf, all ? parts.size() : SAMPLED_PARTS)) {
      PartitionSet.Part part = share.item;
      DataDirectory directory = lister.list(partitionSet.table, part);
      double weight = all ? 1 : share.fraction * total / weightOf(part);
      directory.files.forEach(file -> files.add(new DataFile(file, part, weight)));
      directory.deletions.forEach(file -> deletions.add(new DataFile(file, part, weight)));
      showsAllRows &= directory.showsAllRows;
      hasCountedSizes &= directory.bytes() == part.bytes();
      countedBytes += weight * (double) part.bytes();
      totals.add(total / weightOf(part) * (double) directory.bytes());
    }
    if (!all) {
      double mean = totals.stream().mapToDouble(it -> it).average().orElse(0);
      variance +=
          totals.stream().mapToDouble(it -> (it - mean) * (it - mean)).average().orElse(0)
              / totals.size();
    }
  }

  private static double weightOf(PartitionSet.Part part) {
    return (double) Math.max(1, part.bytes());
  }

  /** Estimates the size of all the partition set's files. */
  Estimate bytes() {
    double bytes = files.stream().mapToDouble(DataFile::bytes).sum();
    double error = 2 * Math.sqrt(variance);
    return Estimate.between(Math.max(bytes / SAMPLED_PARTS, bytes - error), bytes, bytes + error);
  }

  /** Returns whether the files are as the metastore last saw them. */
  boolean agreesWithMetastore() {
    return partitionSet.parts.stream().noneMatch(PartitionSet.Part::isOutdated)
        && areClose(bytes().value(), countedBytes);
  }

  /** Returns the part of a cache key that stands for the listing. */
  @Override
  public String toString() {
    return files
        + " "
        + deletions
        + " "
        + bytes()
        + " "
        + complete
        + " "
        + (showsAllRows ? "" : snapshot);
  }

  static boolean areClose(double a, double b) {
    return a <= DRIFT * b && b <= DRIFT * a;
  }
}
