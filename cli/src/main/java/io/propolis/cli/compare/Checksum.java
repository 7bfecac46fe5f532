package io.propolis.cli.compare;

import io.propolis.sandbox.rows.Column;
import io.propolis.sandbox.rows.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/**
 * Sums up a result inside Hive, whatever the order of its rows: their number, and the sum of their
 * hashes.
 *
 * <p>FLOAT and DOUBLE columns may differ by rounding, so they are added up instead of hashed. That
 * is done in groups of rows by their hash, which ties the values to their rows and keeps one wrong
 * value from drowning in a large sum. Each sign has a sum of its own, so that nothing cancels.
 */
final class Checksum {
  private static final int GROUPS = 4096;

  private Checksum() {}

  static Query of(Query query, List<Column> columns) {
    List<String> names = new ArrayList<>();
    // The constants keep off Hive's vectorized form for two arguments, which hashes differently.
    List<String> hashed = new ArrayList<>(List.of("0", "0"));
    List<String> sums = new ArrayList<>();
    for (Column column : columns) {
      String name = "c" + names.size();
      names.add(name);
      String type = column.type().toLowerCase(Locale.ROOT).replaceFirst("[<(].*", "");
      switch (type) {
        case "float", "double" -> {
          sums.add("count(%s)".formatted(name));
          sums.add("cast(sum(greatest(%s, 0)) AS %s)".formatted(name, type));
          sums.add("cast(sum(least(%s, 0)) AS %s)".formatted(name, type));
        }
        // Hive hashes false, a TINYINT 0 and an empty collection as it does NULL.
        case "boolean", "tinyint" -> hashed.add("cast(%s AS int)".formatted(name));
        case "array", "map" -> hashed.add("%1$s, size(%1$s)".formatted(name));
        default -> hashed.add(name);
      }
    }
    // The hash of several values is linear in theirs, so a sum of those alone would miss values
    // that changed rows.
    String hash = "murmur_hash(0, 0, murmur_hash(%s))".formatted(String.join(", ", hashed));
    String reader =
        sums.isEmpty()
            ? "SELECT count(*), sum(%s) FROM propolis_rows".formatted(hash)
            : "SELECT count(*), sum(%1$s), %2$s FROM propolis_rows GROUP BY pmod(%1$s, %3$s)"
                .formatted(hash, String.join(", ", sums), GROUPS);
    return query.readBy("propolis_rows(" + String.join(", ", names) + ")", reader);
  }

  /** The number of rows that a checksum stands for. */
  static long count(Rows checksum) {
    return checksum.rows().stream()
        .mapToLong(row -> Long.parseLong(Objects.requireNonNull(row.values().get(0))))
        .sum();
  }
}
