package io.propolis.estimate.sample;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What one file holds, as its footer says or as reading parts of it suggests. */
final class FileSummary implements ReadBudget.Weighed {
  /** Rows that are read together: a stripe, a row group, or a stretch of a file without either. */
  static final class Block {
    /** Where the format finds it. */
    final long start;

    final long bytes;

    /** The rows that can be read from it. */
    final long rows;

    /** The rows of the file that it stands for. */
    final double weight;

    Block(long start, long bytes, long rows, double weight) {
      this.start = start;
      this.bytes = bytes;
      this.rows = rows;
      this.weight = weight;
    }
  }

  /** What a footer says of one column. */
  static final class Summary {
    private static final List<String> INTEGERS =
        Arrays.asList("tinyint", "smallint", "int", "bigint");

    final long nulls;
    final double min;
    final double max;

    /** The length of all its strings together, or infinity if the footer does not tell. */
    final double bytes;

    /** Takes NaN for bounds that are not known. */
    Summary(long nulls, double min, double max, double bytes) {
      this.nulls = nulls;
      this.min = min;
      this.max = max;
      this.bytes = bytes;
    }

    /** Bounds of a block that has only NULLs are empty, from infinity down. */
    static Summary ofNulls(long rows) {
      return new Summary(rows, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 0);
    }

    /** Returns whether a footer still holds once the values are converted to the table's type. */
    static boolean survives(String fileType, String tableType) {
      int stored = INTEGERS.indexOf(fileType);
      return fileType.equals(tableType)
          || (stored >= 0 && stored < INTEGERS.indexOf(tableType))
          || (isText(fileType) && isText(tableType));
    }

    private static boolean isText(String type) {
      return type.equals("string") || type.contains("char(");
    }

    /** Adds up those of several blocks or files, if each has one. */
    static Optional<Summary> sum(Stream<Optional<Summary>> parts) {
      return parts.reduce(Optional.of(ofNulls(0)), (a, b) -> a.flatMap(it -> b.map(it::plus)));
    }

    private Summary plus(Summary other) {
      return new Summary(
          nulls + other.nulls,
          Math.min(min, other.min),
          Math.max(max, other.max),
          bytes + other.bytes);
    }
  }

  final List<Block> blocks = new ArrayList<>();

  /** By the positions of the table's columns. */
  final Map<Integer, Summary> summaries = new HashMap<>();

  /** The columns that a Parquet file holds with a type that needs converting. */
  final BitSet retyped = new BitSet();

  /** Whether the blocks hold all rows of the file, so that none were inferred. */
  boolean exact = true;

  double rows() {
    return blocks.stream().mapToDouble(block -> block.weight).sum();
  }

  static Optional<Summary> summaryOf(List<FileSummary> files, int column) {
    return Summary.sum(files.stream().map(it -> Optional.ofNullable(it.summaries.get(column))));
  }

  @Override
  public long bytes() {
    return 100L * (blocks.size() + summaries.size());
  }
}
