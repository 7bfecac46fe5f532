package io.propolis.cli.fuzz.sql;

import static java.util.stream.Collectors.joining;

import io.propolis.cli.fuzz.sql.Expr.Literal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Spells a constant array, map or struct, which is held as its elements with commas between. */
final class CollectionLiteral {
  private static final List<String> KEYS = List.of("x", "y");

  private CollectionLiteral() {}

  static String sql(Type type, @Nullable String value, Dialect dialect) {
    if (dialect == Dialect.DUCKDB) {
      String constant = value == null ? "NULL" : built(type, value, dialect);
      return "CAST(" + constant + " AS " + type.sql(dialect) + ")";
    }
    // Hive casts to no collection type, so these two take their type from an example.
    if (value == null) {
      return "if(false, " + built(type, "1,1", dialect) + ", NULL)";
    }
    return value.isEmpty()
        ? "array_remove(array(%1$s), %1$s)".formatted(new Literal(type.element(), "1").sql(dialect))
        : built(type, value, dialect);
  }

  private static String built(Type type, String value, Dialect dialect) {
    List<String> elements =
        Arrays.stream(value.split(",", -1))
            .filter(text -> !text.isEmpty())
            .map(
                text -> new Literal(type.element(), text.equals("NULL") ? null : text).sql(dialect))
            .toList();
    if (type.isStoredArray()) {
      return dialect.choose("array(%s)", "[%s]").formatted(String.join(", ", elements));
    }
    String entries =
        IntStream.range(0, elements.size())
            .mapToObj(at -> "'" + KEYS.get(at) + dialect.choose("', ", "': ") + elements.get(at))
            .collect(joining(", "));
    return type == Type.MAP
        ? dialect.choose("map(%s)", "MAP {%s}").formatted(entries)
        : dialect.choose("named_struct(%s)", "{%s}").formatted(entries);
  }
}
