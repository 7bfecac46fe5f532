package io.propolis.exec.orc;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.hive.ql.io.orc.VectorizedOrcAcidRowBatchReader;
import org.apache.hadoop.hive.ql.io.orc.VectorizedOrcInputFormat;
import org.apache.orc.RecordReader;
import org.apache.orc.impl.RecordReaderImpl;
import org.apache.orc.impl.TreeReaderFactory;
import org.apache.orc.impl.reader.StripePlanner;
import org.apache.orc.impl.reader.tree.BatchReader;
import org.apache.orc.impl.reader.tree.TypeReader;
import org.apache.orc.impl.reader.tree.TypeReader.ReadPhase;

/**
 * Puts our decoders into an open reader of ORC's, which has no extension point for that. It still
 * finds and converts columns, fetches and decompresses streams, and skips row groups. Columns of
 * other types, those that it converts, and the parts of arrays and maps keep its own decoders.
 */
public final class Decoders {
  private static final String SEEK = "seekToRowEntry";

  private static final boolean FIT =
      has(
              RecordReaderImpl.class,
              "rowInStripe rowCountInStripe rowIndexStride startReadPhase reader planner")
          && Stream.of(RecordReaderImpl.class.getDeclaredMethods())
              .anyMatch(it -> it.getName().equals(SEEK))
          && has(TreeReaderFactory.DateTreeReader.class, "context")
          && has(TreeReaderFactory.DecimalTreeReader.class, "precision scale")
          && has(TreeReaderFactory.VarcharTreeReader.class, "maxLength")
          && has(TreeReaderFactory.CharTreeReader.class, "maxLength")
          && has(VectorizedOrcAcidRowBatchReader.class, "innerReader")
          && Stream.of(VectorizedOrcInputFormat.class.getDeclaredClasses())
              .anyMatch(it -> has(it, "reader"));

  private Decoders() {}

  /** Returns whether these versions of ORC and Hive have the private members that we use. */
  public static boolean fit() {
    return FIT;
  }

  private static boolean has(Class<?> owner, String fields) {
    return Stream.of(fields.split(" ", -1))
        .allMatch(name -> FieldUtils.getField(owner, name, true) != null);
  }

  /** Takes a reader that has given no batch yet. Returns how many columns we now decode. */
  public static int install(RecordReader rows) throws IOException {
    try {
      return FIT ? replaceDecoders(rows) : 0;
    } catch (ReflectiveOperationException e) {
      throw new IOException(e);
    }
  }

  private static int replaceDecoders(RecordReader rows)
      throws IOException, ReflectiveOperationException {
    long row = (Long) field(rows, "rowInStripe");
    // A filter inside the reader has some columns fetched later.
    if (field(rows, "startReadPhase") != ReadPhase.ALL
        || row >= (Long) field(rows, "rowCountInStripe")) {
      return 0;
    }
    BatchReader batches = (BatchReader) field(rows, "reader");
    StripePlanner stripe = (StripePlanner) field(rows, "planner");
    long stride = (Long) field(rows, "rowIndexStride");
    Method seek =
        RecordReaderImpl.class.getDeclaredMethod(
            SEEK, BatchReader.class, int.class, ReadPhase.class);
    seek.setAccessible(true);
    int replaced = replaceFields(batches.rootType);
    // The reader has opened its first stripe already, and may have skipped row groups.
    batches.startStripe(stripe, ReadPhase.ALL);
    if (row > 0) {
      seek.invoke(rows, batches, (int) (row / stride), ReadPhase.ALL);
    }
    return replaced;
  }

  /**
   * Moves a reader of a single stripe to a row. Without a filter ORC would fetch and parse the
   * stripe's index again for each seek, so it is told that a filter has had that read.
   */
  public static void seekInStripe(RecordReader rows, long row) throws IOException {
    rows.seekToRow(row);
    Field indexed = FieldUtils.getField(RecordReaderImpl.class, "rowIndexColsToRead", true);
    try {
      if (indexed != null && indexed.get(rows) == null) {
        indexed.set(rows, new boolean[0]);
      }
    } catch (IllegalAccessException e) {
      throw new IOException(e);
    }
  }

  private static int replaceFields(TypeReader struct) throws IllegalAccessException {
    if (!(struct instanceof TreeReaderFactory.StructTreeReader)) {
      return 0;
    }
    TypeReader[] fields = ((TreeReaderFactory.StructTreeReader) struct).fields;
    int replaced = 0;
    for (int i = 0; i < fields.length; i++) {
      Optional<Decoder> decoder = fields[i] == null ? Optional.empty() : decoderFor(fields[i]);
      if (decoder.isPresent()) {
        fields[i] = new ColumnReader(fields[i], decoder.get());
        replaced++;
      } else {
        replaced += replaceFields(fields[i]);
      }
    }
    return replaced;
  }

  private static Optional<Decoder> decoderFor(TypeReader column) throws IllegalAccessException {
    switch (column.getClass().getSimpleName()) {
      case "ShortTreeReader":
      case "IntTreeReader":
      case "LongTreeReader":
        return Optional.of(new LongDecoder());
      case "DateTreeReader":
        return Optional.of(
            new LongDecoder.OfDates((TreeReaderFactory.Context) field(column, "context")));
      case "DoubleTreeReader":
        return Optional.of(new DoubleDecoder());
      case "DecimalTreeReader":
        return Optional.of(
            new DecimalDecoder(
                (Integer) field(column, "precision"), (Integer) field(column, "scale")));
      case "StringTreeReader":
        return Optional.of(new TextDecoder(Integer.MAX_VALUE, false));
      case "VarcharTreeReader":
        return Optional.of(new TextDecoder((Integer) field(column, "maxLength"), false));
      case "CharTreeReader":
        return Optional.of(new TextDecoder((Integer) field(column, "maxLength"), true));
      default:
        return Optional.empty();
    }
  }

  static Object field(Object owner, String name) throws IllegalAccessException {
    return FieldUtils.readField(owner, name, true);
  }
}
