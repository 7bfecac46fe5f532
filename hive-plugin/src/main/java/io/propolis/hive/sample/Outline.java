package io.propolis.hive.sample;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What one file holds, as its footer says or as reading parts of it suggests. */
final class Outline {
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
    final long nulls;
    final double min;
    final double max;

    /** Takes NaN for bounds that are not known. */
    Summary(long nulls, double min, double max) {
      this.nulls = nulls;
      this.min = min;
      this.max = max;
    }

    /** Bounds of a block that has only NULLs are empty, from infinity down. */
    static Summary ofNulls(long rows) {
      return new Summary(rows, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);
    }

    Summary plus(Summary other) {
      return new Summary(nulls + other.nulls, Math.min(min, other.min), Math.max(max, other.max));
    }
  }

  final List<Block> blocks = new ArrayList<>();

  /** By the names of the table's columns. */
  final Map<String, Summary> summaries = new HashMap<>();

  double rows() {
    return blocks.stream().mapToDouble(block -> block.weight).sum();
  }

  /** Returns whether the rows were counted, and not inferred from some. */
  boolean isExact() {
    return blocks.stream().allMatch(block -> block.weight == (double) block.rows);
  }
}
