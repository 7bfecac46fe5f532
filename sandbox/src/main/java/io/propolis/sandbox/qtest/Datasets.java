package io.propolis.sandbox.qtest;

import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.script.Script;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Loads the datasets that files ask for: each once, unseen by the golden file, and read-only. */
final class Datasets {
  private static final String ONLY = ":ONLY";

  private final Suite suite;
  private final Set<String> loaded = new LinkedHashSet<>();

  Datasets(Suite suite) {
    this.suite = suite;
  }

  void loadFor(QFile file) {
    List<String> arguments = file.arguments("dataset");
    List<String> wanted =
        arguments.stream()
            .flatMap(argument -> Arrays.stream(argument.replace(ONLY, "").split("[,\\s]+", 0)))
            .filter(name -> !name.isEmpty())
            .toList();
    if (arguments.stream().anyMatch(argument -> argument.endsWith(ONLY))) {
      unloadAllBut(wanted);
    }
    for (String name : wanted) {
      if (!loaded.contains(name)) {
        run(suite.datasetScript(name));
        loaded.add(name);
      }
    }
    // Hive's EnforceReadOnlyTables hook reads this.
    System.setProperty("test.src.tables", String.join(",", loaded));
  }

  void unloadAllBut(List<String> kept) {
    try (HiveSession session = EmbeddedHive.get().openSession(QSettings.common(suite))) {
      loaded.stream()
          .filter(name -> !kept.contains(name))
          .forEach(name -> session.execute("DROP TABLE IF EXISTS `" + name + "`"));
    }
    loaded.retainAll(kept);
  }

  void run(Path script) {
    Script statements = Script.read(script);
    try (HiveSession session = EmbeddedHive.get().openSession(QSettings.common(suite))) {
      statements.execute(session);
    }
  }
}
