package io.propolis.hive.sample;

import io.propolis.api.Estimate;
import io.propolis.hive.stats.Extent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;

/** The files in some of an extent's partitions, and what follows for all of them. */
final class Inventory {
  /** A listed file, and how many like it the extent has. */
  static final class DataFile {
    final FileStatus status;
    final Extent.Part part;
    final double weight;

    DataFile(FileStatus status, Extent.Part part, double weight) {
      this.status = status;
      this.part = part;
      this.weight = weight;
    }

    double bytes() {
      return weight * (double) status.getLen();
    }

    /** Returns what changes when the file does. */
    @Override
    public String toString() {
      return status.getPath()
          + " "
          + status.getLen()
          + " "
          + status.getModificationTime()
          + " "
          + weight;
    }
  }

  interface Lister {
    Folder list(Extent.Part part) throws Unavailable;
  }

  private static final int MOST_PARTS = 8;

  /** Files that differ by this factor from what the metastore knows make its statistics stale. */
  static final double DRIFT = 1.25;

  final List<DataFile> files = new ArrayList<>();
  final List<DataFile> deletions = new ArrayList<>();

  /** Whether every partition was listed. */
  final boolean complete;

  private final boolean outdated;
  private double countedBytes;
  private double variance;

  /**
   * Lists partitions that the metastore has counted and ones that it has not, as they may differ.
   */
  Inventory(Extent extent, Lister lister) throws Unavailable {
    Map<Boolean, List<Extent.Part>> kinds =
        extent.parts.stream().collect(Collectors.partitioningBy(part -> part.bytes() > 0));
    boolean all = true;
    for (List<Extent.Part> parts : kinds.values()) {
      all &= parts.size() <= MOST_PARTS;
      add(parts, lister);
    }
    complete = all;
    outdated = extent.parts.stream().anyMatch(Extent.Part::isOutdated);
    files.sort(Comparator.comparing(file -> file.part.name));
  }

  private void add(List<Extent.Part> parts, Lister lister) throws Unavailable {
    double total = parts.stream().mapToDouble(Inventory::weightOf).sum();
    List<Share<Extent.Part>> picked = Share.pick(parts, Inventory::weightOf, MOST_PARTS);
    List<Double> totals = new ArrayList<>();
    for (Share<Extent.Part> share : picked) {
      Extent.Part part = share.item;
      Folder folder = lister.list(part);
      double weight = parts.size() <= MOST_PARTS ? 1 : share.fraction * total / weightOf(part);
      folder.files.forEach(file -> files.add(new DataFile(file, part, weight)));
      folder.deletions.forEach(file -> deletions.add(new DataFile(file, part, weight)));
      countedBytes += weight * (double) part.bytes();
      totals.add(total / weightOf(part) * (double) folder.bytes());
    }
    if (parts.size() > MOST_PARTS) {
      double mean = totals.stream().mapToDouble(it -> it).average().orElse(0);
      variance +=
          totals.stream().mapToDouble(it -> (it - mean) * (it - mean)).average().orElse(0)
              / totals.size();
    }
  }

  private static double weightOf(Extent.Part part) {
    return (double) Math.max(1, part.bytes());
  }

  /** Estimates the size of all the extent's files. */
  Estimate bytes() {
    double bytes = files.stream().mapToDouble(DataFile::bytes).sum();
    double error = 2 * Math.sqrt(variance);
    return Estimate.between(Math.max(bytes / MOST_PARTS, bytes - error), bytes, bytes + error);
  }

  /** Returns whether the files are as the metastore last saw them. */
  boolean agreesWithMetastore() {
    return !outdated && areClose(bytes().value(), countedBytes);
  }

  static boolean areClose(double a, double b) {
    return a <= DRIFT * b && b <= DRIFT * a;
  }
}
