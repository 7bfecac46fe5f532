package io.propolis.estimate.sample;

import io.propolis.api.Estimate;
import io.propolis.estimate.metastore.SampledColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.jspecify.annotations.Nullable;

/** One column at the sampled ranges: a hash for each, and the values of the kept ones. */
final class ColumnSample implements ReadBudget.Weighed {
  /** Of a column whose kept values come to more, only the hashes stay. */
  private static final long MAX_VALUE_BYTES = 8 << 20;

  private static final int VALUE_OVERHEAD = 56;

  final PrimitiveObjectInspector type;
  final int[] hashes;

  /** Statements share these, and Hive's functions may change a value as they read it. */
  private final @Nullable Object[] values;

  private final long valueBytes;
  final SampledColumn summary;

  private final SamplingDesign design;
  private double clustering = Double.NaN;

  /** The bytes of the longest kept value. */
  final int longest;

  /** Collects the values. */
  static final class Builder implements TableFiles.Sink {
    private final SamplingDesign design;
    private final PrimitiveObjectInspector type;
    private final int[] hashes;
    private final @Nullable Object[] values;
    private final Map<Integer, Object> interned = new HashMap<>();
    private int rows;
    private int kept;
    private int keptValues;
    private long valueBytes;
    private double size;
    private int longest;

    Builder(SamplingDesign design, PrimitiveObjectInspector type) {
      this.design = design;
      this.type = type;
      hashes = new int[design.runs.length];
      values = new Object[design.kept.length];
    }

    @Override
    public void add(@Nullable Object value) {
      int hash = Values.hash(value);
      if (isKept()) {
        keep(hash, value);
      }
      hashes[rows++] = hash;
    }

    @Override
    public void add(ColumnBatch batch, int row) {
      int hash = batch.hash(row);
      if (isKept()) {
        Object known = interned.get(hash);
        keep(hash, known == null ? batch.get(row) : known);
      }
      hashes[rows++] = hash;
    }

    private boolean isKept() {
      return kept < values.length && design.kept[kept] == rows;
    }

    private void keep(int hash, @Nullable Object value) {
      if (value != null) {
        int bytes = Values.size(value);
        size += bytes;
        keptValues++;
        values[kept] = interned.computeIfAbsent(hash, unused -> copyOf(value, bytes));
      }
      kept++;
    }

    private @Nullable Object copyOf(Object value, int bytes) {
      longest = Math.max(longest, bytes);
      valueBytes += VALUE_OVERHEAD + bytes;
      return valueBytes <= MAX_VALUE_BYTES ? type.copyObject(value) : null;
    }

    /** Takes what the footers of the opened files say, and whether there are no others. */
    ColumnSample build(Optional<FileSummary.Summary> footers, boolean ofAllFiles)
        throws Unavailable {
      if (rows != hashes.length) {
        throw Unavailable.changed();
      }
      return new ColumnSample(this, footers, ofAllFiles);
    }
  }

  private ColumnSample(Builder cells, Optional<FileSummary.Summary> footers, boolean ofAllFiles) {
    design = cells.design;
    type = cells.type;
    hashes = cells.hashes;
    longest = cells.longest;
    boolean fits = cells.valueBytes <= MAX_VALUE_BYTES;
    values = fits ? cells.values : new Object[0];
    valueBytes = fits ? cells.valueBytes : 0;
    int[] rows = new int[hashes.length];
    int[] present = new int[hashes.length];
    int count = 0;
    for (int row = 0; row < hashes.length; row++) {
      rows[count] = row;
      present[count] = hashes[row];
      count += hashes[row] == Values.NULL ? 0 : 1;
    }
    Estimate distinct =
        new DistinctCounts(design, present, Arrays.copyOf(rows, count), hashes.length).distinct();
    Optional<SampledColumn.Bounds> bounds = bounds(cells.interned.values(), footers, ofAllFiles);
    if (bounds.isPresent() && bounds.get().exact && type.getTypeName().matches(".*int|date")) {
      distinct = distinct.min(Estimate.real(bounds.get().max - bounds.get().min + 1));
    }
    Optional<FileSummary.Summary> all = footers.filter(it -> ofAllFiles);
    summary =
        new SampledColumn(
            distinct,
            all.map(it -> (double) it.nulls / design.total)
                .orElse(1 - (double) count / hashes.length),
            // The sample can miss a few very long strings.
            all.filter(it -> Double.isFinite(it.bytes) && !type.getTypeName().equals("boolean"))
                .map(it -> it.bytes / Math.max(1, design.total - (double) it.nulls))
                .orElse(cells.size / (double) Math.max(1, cells.keptValues)),
            bounds);
  }

  /** Footers know more rows than the sample, but not the bounds of every type. */
  private static Optional<SampledColumn.Bounds> bounds(
      Collection<Object> seen, Optional<FileSummary.Summary> footers, boolean ofAllFiles) {
    Optional<FileSummary.Summary> told = footers.filter(it -> it.min <= it.max);
    if (told.isPresent()) {
      return told.map(it -> new SampledColumn.Bounds(it.min, it.max, ofAllFiles));
    }
    DoubleSummaryStatistics range = seen.stream().mapToDouble(Values::number).summaryStatistics();
    return range.getMin() <= range.getMax()
        ? Optional.of(new SampledColumn.Bounds(range.getMin(), range.getMax(), false))
        : Optional.empty();
  }

  private static BitSet lowerHalf(@Nullable Object[] values, PrimitiveObjectInspector type) {
    Comparator<Object> order = (a, b) -> ObjectInspectorUtils.compare(a, type, b, type);
    List<Object> some = new ArrayList<>();
    for (int i = 0; i < values.length; i += 1 + values.length / 100) {
      Optional.ofNullable(values[i]).ifPresent(some::add);
    }
    some.sort(order);
    BitSet lower = new BitSet();
    if (some.isEmpty()) {
      return lower;
    }
    Object median = some.get(some.size() / 2);
    // The median itself goes with whichever half is not empty without it.
    int bound = order.compare(some.get(0), median) == 0 ? 1 : 0;
    for (int i = 0; i < values.length; i++) {
      Object value = values[i];
      lower.set(i, value != null && order.compare(value, median) < bound);
    }
    return lower;
  }

  /** Returns how far the order of the rows follows this column, from 0 to 1. */
  synchronized double clustering() {
    if (Double.isNaN(clustering)) {
      clustering = new Fractions(design, lowerHalf(values, type)).clustering();
    }
    return clustering;
  }

  boolean hasValues() {
    return values.length > 0;
  }

  /** Returns a copy of the value of one of the kept rows. */
  synchronized @Nullable Object value(int keptRow) {
    Object value = values[keptRow];
    return value == null ? null : type.copyObject(value);
  }

  @Override
  public long bytes() {
    return (long) (hashes.length + values.length) * Integer.BYTES + valueBytes;
  }
}
