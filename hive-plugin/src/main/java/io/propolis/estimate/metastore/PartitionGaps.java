package io.propolis.estimate.metastore;

import io.propolis.api.Estimate;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.metadata.Partition;

/** Measures how far apart the values of a partition column lie. */
final class PartitionGaps {
  /** With fewer values than this, a gap may be an accident. */
  private static final int MIN_VALUES = 6;

  private PartitionGaps() {}

  /** Returns the median gap of an integer or date column, which a stray value does not move. */
  static Optional<Estimate> median(ColumnInfo column, List<Partition> partitions) {
    boolean isDate = column.getTypeName().equals("date");
    if (!isDate && !column.getTypeName().endsWith("int")) {
      return Optional.empty();
    }
    double[] values =
        partitions.stream()
            .map(partition -> partition.getSpec().getOrDefault(column.getInternalName(), ""))
            .flatMapToDouble(text -> valueOf(text, isDate))
            .distinct()
            .sorted()
            .toArray();
    if (values.length < MIN_VALUES) {
      return Optional.empty();
    }
    double[] gaps =
        IntStream.range(1, values.length)
            .mapToDouble(i -> values[i] - values[i - 1])
            .sorted()
            .toArray();
    return Optional.of(Estimate.real(gaps[gaps.length / 2]));
  }

  /** Returns a value in the units of statistics, or none for the partition of NULLs. */
  private static DoubleStream valueOf(String text, boolean isDate) {
    try {
      return DoubleStream.of(
          (double) (isDate ? LocalDate.parse(text).toEpochDay() : Long.parseLong(text)));
    } catch (NumberFormatException | DateTimeParseException e) {
      return DoubleStream.empty();
    }
  }
}
