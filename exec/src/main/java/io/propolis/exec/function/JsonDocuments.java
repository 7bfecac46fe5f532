package io.propolis.exec.function;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The documents that the {@code get_json_object} calls of one vertex read. Hive writes a plan so
 * that this is one object in each task too.
 */
final class JsonDocuments {
  /** Hive's function fails on an index that is no INT. */
  private static final Pattern PATH = Pattern.compile("\\$[.\\[](?!.*\\d{10}).+", Pattern.DOTALL);

  private transient @Nullable Map<String, JsonColumn> columns;

  /** The shortcut of {@code get_json_object} with a constant path. */
  static @Nullable Shortcut extract(Call call) {
    if (!call.takes(Kind.TEXT, Kind.FIXED_TEXT)
        || !PATH.matcher(call.get(1).fixedText()).matches()) {
      return null;
    }
    Operand document = call.get(0);
    String path = call.get(1).fixedText();
    JsonColumn column = call.documents.columnFor(document, path);
    int number = column.add(path);
    return (row, result) -> column.extract(document, row, number, result);
  }

  /**
   * Hive's function remembers a document as an array or as an object, whichever it was first asked
   * for. And the paths that need it are not to slow the others.
   */
  private JsonColumn columnFor(Operand document, String path) {
    if (columns == null) {
      columns = new HashMap<>();
    }
    boolean isFromArray = path.startsWith("$[") || path.startsWith("$.[");
    return columns.computeIfAbsent(
        document.name + " " + isFromArray + " " + JsonPaths.isPlain(path),
        unused -> new JsonColumn());
  }
}
