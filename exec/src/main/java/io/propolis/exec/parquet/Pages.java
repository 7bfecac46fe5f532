package io.propolis.exec.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.IntSupplier;
import org.apache.parquet.CorruptDeltaByteArrays;
import org.apache.parquet.VersionParser.ParsedVersion;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.column.values.RequiresPreviousReader;
import org.apache.parquet.column.values.ValuesReader;
import org.jspecify.annotations.Nullable;

/** Steps through the values of one leaf in one row group, page by page. */
final class Pages {
  // The levels of the current value.
  int repetition;
  int definition;

  final @Nullable Dictionary dictionary;

  /** The values of this page that are not NULL, unless it has {@link #ids}. */
  @Nullable ValuesReader values;

  /** The same values as bytes, if they are in the plain encoding. Only one of the two is read. */
  @Nullable ByteBuffer plain;

  final Runs ids = new Runs();

  private final ColumnDescriptor column;
  private final PageReader pages;
  private final @Nullable ParsedVersion writer;
  private final Runs repetitionRuns = new Runs();
  private final Runs definitionRuns = new Runs();
  private IntSupplier repetitions = repetitionRuns::next;
  private IntSupplier definitions = definitionRuns::next;
  private boolean hasDefinitionRuns;
  private int leftInPage;
  private boolean hasValue;

  Pages(ColumnDescriptor column, PageReader pages, @Nullable ParsedVersion writer)
      throws IOException {
    this.column = column;
    this.pages = pages;
    this.writer = writer;
    DictionaryPage words = pages.readDictionaryPage();
    dictionary = words == null ? null : words.getEncoding().initDictionary(column, words);
  }

  /** Returns false past the last value. */
  boolean hasValue() {
    return hasValue;
  }

  /** Moves to the first value, or on from one that has been read or is NULL. */
  void advance() throws IOException {
    hasValue = leftInPage > 0 || turnPage();
    if (hasValue) {
      leftInPage--;
      repetition = repetitions.getAsInt();
      definition = definitions.getAsInt();
    }
  }

  /**
   * In place of {@link #advance}, for a column that is not nested: takes the levels of at most so
   * many values, all from one page, and returns how many.
   */
  int takeDefinitions(int[] levels, int most) throws IOException {
    if (leftInPage == 0 && !turnPage()) {
      throw tooFewRows();
    }
    int count = Math.min(most, leftInPage);
    leftInPage -= count;
    if (hasDefinitionRuns) {
      definitionRuns.next(levels, count);
    } else {
      for (int i = 0; i < count; i++) {
        levels[i] = definitions.getAsInt();
      }
    }
    return count;
  }

  /** Drops the pages that end within so many values. Returns how many of those values are left. */
  int skipWholePages(int count) throws IOException {
    if (count < leftInPage) {
      return count;
    }
    int left = count - leftInPage;
    leftInPage = 0;
    while (left > 0 && leftInPage == 0) {
      DataPage page = pages.readPage();
      if (page == null) {
        throw tooFewRows();
      } else if (page.getValueCount() > left) {
        start(page);
      } else {
        left -= page.getValueCount();
      }
    }
    return left;
  }

  IOException tooFewRows() {
    return new IOException(column + " has fewer rows than its row group");
  }

  private boolean turnPage() throws IOException {
    DataPage page = pages.readPage();
    while (page != null && page.getValueCount() == 0) {
      page = pages.readPage();
    }
    if (page != null) {
      start(page);
    }
    return page != null;
  }

  private void start(DataPage page) throws IOException {
    leftInPage = page.getValueCount();
    if (page instanceof DataPageV1) {
      DataPageV1 old = (DataPageV1) page;
      ByteBufferInputStream in = old.getBytes().toInputStream();
      repetitions = levels(old.getRlEncoding(), ValuesType.REPETITION_LEVEL, in, repetitionRuns);
      definitions = levels(old.getDlEncoding(), ValuesType.DEFINITION_LEVEL, in, definitionRuns);
      hasDefinitionRuns = old.getDlEncoding() == Encoding.RLE && column.getMaxDefinitionLevel() > 0;
      startValues(old.getValueEncoding(), in);
    } else {
      DataPageV2 split = (DataPageV2) page;
      repetitions =
          levels(split.getRepetitionLevels(), ValuesType.REPETITION_LEVEL, repetitionRuns);
      definitions =
          levels(split.getDefinitionLevels(), ValuesType.DEFINITION_LEVEL, definitionRuns);
      hasDefinitionRuns = true;
      startValues(split.getDataEncoding(), split.getData().toInputStream());
    }
  }

  private int widthOf(ValuesType kind) {
    return BytesUtils.getWidthFromMaxInt(
        kind == ValuesType.REPETITION_LEVEL
            ? column.getMaxRepetitionLevel()
            : column.getMaxDefinitionLevel());
  }

  private IntSupplier levels(
      Encoding encoding, ValuesType kind, ByteBufferInputStream in, Runs runs) throws IOException {
    if (widthOf(kind) == 0) {
      return () -> 0;
    }
    if (encoding == Encoding.RLE) {
      return levels(BytesInput.from(in.slice(BytesUtils.readIntLittleEndian(in))), kind, runs);
    }
    ValuesReader reader = encoding.getValuesReader(column, kind);
    reader.initFromPage(leftInPage, in);
    return reader::readInteger;
  }

  private IntSupplier levels(BytesInput bytes, ValuesType kind, Runs runs) throws IOException {
    runs.start(restOf(bytes.toInputStream()), widthOf(kind));
    return runs::next;
  }

  private static ByteBuffer restOf(ByteBufferInputStream in) throws IOException {
    return in.available() == 0 ? ByteBuffer.allocate(0) : in.slice(in.available());
  }

  private void startValues(Encoding encoding, ByteBufferInputStream in) throws IOException {
    if (encoding.usesDictionary()) {
      values = null;
      // A page of NULLs may have no bytes.
      int width = in.available() == 0 ? 0 : in.read();
      ids.start(restOf(in), width);
      return;
    }
    ValuesReader previous = values;
    ByteBuffer bytes = restOf(in);
    plain =
        encoding == Encoding.PLAIN && bytes.hasArray()
            ? bytes.duplicate().order(ByteOrder.LITTLE_ENDIAN)
            : null;
    values = encoding.getValuesReader(column, ValuesType.VALUES);
    values.initFromPage(leftInPage, ByteBufferInputStream.wrap(bytes));
    if (previous instanceof RequiresPreviousReader
        && CorruptDeltaByteArrays.requiresSequentialReads(writer, encoding)) {
      ((RequiresPreviousReader) values).setPreviousReader(previous);
    }
  }
}
