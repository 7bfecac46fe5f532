package io.propolis.exec.function;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.udf.UDFJson;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/**
 * The values of some paths in the documents of one batch. The first call that needs a document
 * parses it for all paths. Each later one compares its document with the copy that is kept for the
 * row, so nothing depends on which operator, batch or branch of a CASE asks.
 */
final class JsonColumn {
  /** Beyond this, each call parses the remaining rows of a batch for itself. */
  private static final long MAX_BYTES = Math.min(64L << 20, Runtime.getRuntime().maxMemory() / 64);

  private final List<String> paths = new ArrayList<>();
  private final JsonPaths plainPaths = new JsonPaths();
  private final UDFJson hive = new UDFJson();
  private boolean arePlain = true;

  private final @Nullable Parsed[] rows = new Parsed[VectorizedRowBatch.DEFAULT_SIZE];
  private long bytes;

  /** Returns the number of a path. */
  int add(String path) {
    if (!paths.contains(path)) {
      arePlain &= JsonPaths.isPlain(path);
      if (arePlain) {
        plainPaths.add(path, paths.size());
      }
      paths.add(path);
      Arrays.fill(rows, null);
      bytes = 0;
    }
    return paths.indexOf(path);
  }

  boolean extract(Operand document, int row, int path, Result result) {
    int slot = document.at(row) % rows.length;
    Parsed parsed = rows[slot];
    if (parsed == null || !document.isEqual(row, parsed.source, 0, parsed.source.length)) {
      String text = document.string(row);
      if (text == null) {
        return false;
      }
      String[] values = valuesIn(text);
      if (paths.size() == 1) {
        return result.set(row, values[0]);
      }
      bytes -= parsed == null ? 0 : parsed.size;
      parsed = new Parsed(document, row, values);
      boolean fits = bytes + parsed.size <= MAX_BYTES;
      rows[slot] = fits ? parsed : null;
      bytes += fits ? parsed.size : 0;
    }
    return result.set(row, parsed.values[path]);
  }

  private String[] valuesIn(String text) {
    String[] values = new String[paths.size()];
    if (!arePlain || !plainPaths.read(text, values)) {
      for (int i = 0; i < values.length; i++) {
        Text value = hive.evaluate(text, paths.get(i));
        values[i] = value == null ? null : value.toString();
      }
    }
    return values;
  }

  /** One document, and its values. */
  private static final class Parsed {
    /** What a string takes beside its characters, at most. */
    private static final int OVERHEAD = 64;

    final byte[] source;
    final String[] values;
    final long size;

    Parsed(Operand document, int row, String[] values) {
      int start = document.start(row);
      int length = document.length(row);
      source =
          length == 0
              ? new byte[0]
              : Arrays.copyOfRange(document.bytes(row), start, start + length);
      this.values = values;
      long total = length;
      for (String value : values) {
        total += OVERHEAD + (value == null ? 0 : 2L * value.length());
      }
      size = total;
    }
  }
}
