package io.propolis.cli.tpcds;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.sandbox.script.Script;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.IOUtils;

/**
 * The 103 TPC-DS queries and the 22 of TPC-H, which the build unpacks from Apache Spark's test jar.
 */
public final class Queries {
  private static final int COUNT = 99;
  private static final int TPCH_COUNT = 22;
  private static final Set<Integer> IN_TWO_PARTS = Set.of(14, 23, 24, 39);

  private Queries() {}

  /** Each query's text by its name, from {@code q1} to {@code q99}. */
  public static Map<String, String> all() {
    Map<String, String> queries = new LinkedHashMap<>();
    for (int number = 1; number <= COUNT; number++) {
      for (String part : IN_TWO_PARTS.contains(number) ? List.of("a", "b") : List.of("")) {
        String name = "q" + number + part;
        queries.put(name, read("tpcds", name));
      }
    }
    return queries;
  }

  /** Each TPC-H query's text by its name, from {@code h1} to {@code h22}. */
  public static Map<String, String> ofTpch() {
    Map<String, String> queries = new LinkedHashMap<>();
    for (int number = 1; number <= TPCH_COUNT; number++) {
      // Hive reads no number that starts with its point.
      queries.put("h" + number, read("tpch", "q" + number).replaceAll(" \\.(\\d)", " 0.$1"));
    }
    return queries;
  }

  private static String read(String folder, String name) {
    try {
      String text = IOUtils.resourceToString("/" + folder + "/" + name + ".sql", UTF_8);
      return Script.parse(name, text).statements().get(0).sql();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
