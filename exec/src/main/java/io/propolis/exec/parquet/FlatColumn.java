package io.propolis.exec.parquet;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.page.PageReadStore;
import org.jspecify.annotations.Nullable;

/**
 * A column that is not nested, decoded a batch at a time to the values that Hive's vectorized
 * reader gives. As from that reader's pages with a dictionary, no vector is flagged as repeating.
 */
final class FlatColumn implements Column {
  static final int STEP = VectorizedRowBatch.DEFAULT_SIZE;

  /** Handles the values that are not NULL, at most {@link #STEP} at a time. */
  interface Decoder {
    /** Takes the dictionary of a row group. */
    void learn(Dictionary dictionary);

    /** Takes the next values by their ids in that. */
    void lookUp(int[] ids, int count);

    /** Takes the next values from a page that has the values themselves. */
    void decode(Pages pages, int count);

    /** Puts the values that it has just taken at some rows. */
    void store(ColumnVector vector, int[] rows, int count);
  }

  private final ColumnDescriptor column;
  private final Decoder decoder;
  private final Conversions conversions;
  private final int[] levels = new int[STEP];
  private final int[] ids = new int[STEP];
  private final int[] filled = new int[STEP];
  private @Nullable Pages pages;

  FlatColumn(ColumnDescriptor column, Decoder decoder, Conversions conversions) {
    this.column = column;
    this.decoder = decoder;
    this.conversions = conversions;
  }

  @Override
  public List<ColumnDescriptor> leaves() {
    return Collections.singletonList(column);
  }

  @Override
  public void start(PageReadStore group) throws IOException {
    pages = new Pages(column, group.getPageReader(column), conversions.writer());
    if (pages.dictionary != null) {
      decoder.learn(pages.dictionary);
    }
  }

  @Override
  public void read(int rows, ColumnVector vector) throws IOException {
    Pages source = Objects.requireNonNull(pages);
    for (int from = 0; from < rows; ) {
      int count = source.takeDefinitions(levels, Math.min(STEP, rows - from));
      int values = decode(source, from, count);
      if (values < count) {
        vector.noNulls = false;
        for (int i = 0; i < count; i++) {
          vector.isNull[from + i] = levels[i] == 0;
        }
      }
      decoder.store(vector, filled, values);
      from += count;
    }
  }

  @Override
  public void skip(int rows, ColumnVector unused) throws IOException {
    Pages source = Objects.requireNonNull(pages);
    for (int left = source.skipWholePages(rows); left > 0; ) {
      int count = source.takeDefinitions(levels, Math.min(STEP, left));
      decode(source, 0, count);
      left -= count;
    }
  }

  /** Decodes the values of so many levels, notes their rows, and returns how many there are. */
  private int decode(Pages source, int firstRow, int count) {
    int absent = column.getMaxDefinitionLevel() - 1;
    int values = 0;
    for (int i = 0; i < count; i++) {
      filled[values] = firstRow + i;
      values += levels[i] - absent;
    }
    if (source.values == null) {
      source.ids.next(ids, values);
      decoder.lookUp(ids, values);
    } else {
      decoder.decode(source, values);
    }
    return values;
  }
}
