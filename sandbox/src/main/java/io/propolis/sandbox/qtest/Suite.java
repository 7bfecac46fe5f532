package io.propolis.sandbox.qtest;

import io.propolis.sandbox.io.InputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A folder of qtests, laid out as in Hive's source tree. */
public record Suite(Path root) {
  private static final String QUERIES = "ql/src/test/queries";
  private static final String RESULTS = "ql/src/test/results";

  public Suite {
    root = root.toAbsolutePath().normalize();
    if (!Files.isDirectory(root.resolve(QUERIES))) {
      throw new InputException(root + " is not in Hive's layout: it has no " + QUERIES);
    }
  }

  /** The selected tests, by name. Selecting what is not there is an error, never a pass. */
  public List<QTest> tests(Selection selection) {
    List<QTest> tests =
        Stream.concat(
                list("clientpositive", "clientpositive/llap", false),
                list("clientnegative", "clientnegative", true))
            .filter(selection::includes)
            .toList();
    for (String name : selection.names()) {
      if (tests.stream().noneMatch(test -> test.name().equals(name))) {
        throw new InputException("There is no " + name + " below " + root.resolve(QUERIES));
      }
    }
    if (tests.isEmpty()) {
      throw new InputException("No .q file below " + root.resolve(QUERIES) + " is selected");
    }
    return tests;
  }

  Path dataDirectory() {
    return root.resolve("data/files");
  }

  Path datasetScript(String name) {
    return dataDirectory().resolve("datasets").resolve(name).resolve("load.hive.sql");
  }

  Path initScript() {
    return root.resolve("data/scripts/q_test_init.sql");
  }

  /** Where Hive's own driver runs, and so what {@code ../../data/files} is relative to. */
  Path workingDirectory() {
    return root.resolve("itests/qtest");
  }

  private Stream<QTest> list(String queries, String results, boolean negative) {
    Path folder = root.resolve(QUERIES).resolve(queries);
    String[] names = Objects.requireNonNullElse(folder.toFile().list(), new String[0]);
    return Arrays.stream(names)
        .filter(name -> name.matches("[^.].*\\.[qQ]"))
        .sorted()
        .map(name -> new QTest(name, folder.resolve(name), golden(results, name), negative));
  }

  private Path golden(String results, String name) {
    Path specific = root.resolve(RESULTS).resolve(results).resolve(name + ".out_llap_local");
    return Files.exists(specific) ? specific : specific.resolveSibling(name + ".out");
  }
}
