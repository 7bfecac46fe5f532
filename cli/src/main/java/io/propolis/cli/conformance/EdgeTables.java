package io.propolis.cli.conformance;

import io.propolis.sandbox.hive.EmbeddedSession;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The tables that the checks read. Each has a column for every storable type.
 *
 * <ul>
 *   <li>{@code vals}: a row {@code i} for each edge value. Row 0 is all NULL.
 *   <li>{@code pairs}: a group {@code g} for each pair of values, whose four rows {@code o} hold
 *       the first once and then the second. Two more groups lie in files of their own, so that
 *       their batches repeat: -1 is all NULL, and -2 has one value.
 * </ul>
 */
final class EdgeTables {
  /** How many of a type's values are paired. */
  private static final int PAIRED = 19;

  /** The plainest Hive writes them. */
  static final Map<String, String> PLAIN =
      Map.of("hive.cbo.enable", "false", "hive.vectorized.execution.enabled", "false");

  private EdgeTables() {}

  static String columns(List<EdgeType> types) {
    return types.stream().map(EdgeType::column).collect(Collectors.joining(", "));
  }

  static void create(EmbeddedSession session) {
    List<EdgeType> types = EdgeType.storable();
    int rows = types.stream().mapToInt(type -> type.literals().size()).max().orElseThrow();
    String values = types.stream().map(EdgeTables::valueOfRow).collect(Collectors.joining(", "));
    String row = "SELECT g * 100 + o id, g, o, o DIV 2 tied, " + columns(types) + " FROM ";
    List<String> statements =
        List.of(
            "CREATE TABLE vals STORED AS ORC AS SELECT i, 0 zero, %s FROM (%s) n"
                .formatted(values, numbers("i", rows)),
            ("CREATE TABLE picks AS SELECT a * 100 + b g, o, if(o = 0, a, b) i FROM (%s) x"
                    + " LATERAL VIEW posexplode(split(space(%d), ' ')) y AS b, unused"
                    + " LATERAL VIEW explode(array(0, 1, 2, 3)) z AS o")
                .formatted(numbers("a", PAIRED), PAIRED - 1),
            "CREATE TABLE pairs STORED AS ORC AS " + row + "picks p JOIN vals v ON p.i = v.i",
            "INSERT INTO pairs " + row + "(%s) n JOIN vals WHERE i = 0".formatted(group(-1)),
            "INSERT INTO pairs " + row + "(%s) n JOIN vals WHERE i = 1".formatted(group(-2)));
    statements.forEach(sql -> session.with(PLAIN, () -> session.execute(sql)));
  }

  private static String group(int name) {
    return "SELECT %d g, o FROM (%s) x".formatted(name, numbers("o", 20));
  }

  private static String numbers(String name, int count) {
    return "SELECT posexplode(split(space(%d), ' ')) AS (%s, blank)".formatted(count - 1, name);
  }

  /** A type with few values goes through them again. */
  private static String valueOfRow(EdgeType type) {
    List<String> literals = type.literals();
    int count = literals.size() - 1;
    return IntStream.range(0, count)
        .mapToObj(
            i -> " WHEN i > 0 AND (i - 1) %% %d = %d THEN %s".formatted(count, i, literals.get(i)))
        .collect(Collectors.joining("", "CASE", " END " + type.column()));
  }
}
