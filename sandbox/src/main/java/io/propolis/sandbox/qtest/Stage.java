package io.propolis.sandbox.qtest;

import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.io.InputException;
import java.nio.file.Files;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Map;
import java.util.TimeZone;
import java.util.function.Function;

/** Sets the scene that Hive's driver gives each file of a suite, and clears it afterwards. */
final class Stage implements AutoCloseable {
  private final Suite suite;
  private final Datasets datasets;
  private final Leftovers leftovers;

  Stage(Suite suite) {
    this.suite = suite;
    this.datasets = new Datasets(suite);
    this.leftovers = new Leftovers();
    if (Files.exists(suite.initScript())) {
      datasets.run(suite.initScript());
    }
  }

  /** Runs a file's work in a new session, then drops what it created. */
  <T> T play(QFile file, Map<String, String> extraSettings, Function<QSession, T> work) {
    TimeZone zone = TimeZone.getDefault();
    String directory = System.getProperty("user.dir");
    try {
      // Hive resolves the relative path of a LOAD DATA against this property.
      System.setProperty("user.dir", suite.workingDirectory().toString());
      TimeZone.setDefault(TimeZone.getTimeZone(QSettings.TIME_ZONE));
      datasets.loadFor(file);
      file.arguments("timezone").forEach(name -> TimeZone.setDefault(timeZone(name, file)));
      return playInSession(file, extraSettings, work);
    } finally {
      TimeZone.setDefault(zone);
      System.setProperty("user.dir", directory);
    }
  }

  private <T> T playInSession(QFile file, Map<String, String> extra, Function<QSession, T> work) {
    Map<String, String> settings = QSettings.forFile(suite, file);
    settings.putAll(extra);
    Leftovers ofFile = new Leftovers();
    try (EmbeddedSession session = EmbeddedHive.get().openLeanSession(settings)) {
      return work.apply(new QSession(session, file, suite));
    } finally {
      ofFile.remove();
    }
  }

  private static TimeZone timeZone(String name, QFile file) {
    try {
      return TimeZone.getTimeZone(ZoneId.of(name, ZoneId.SHORT_IDS));
    } catch (DateTimeException e) {
      throw new InputException(file.name() + ": qt:timezone: " + e.getMessage(), e);
    }
  }

  /** Drops the datasets, so that another suite can have its own of the same names. */
  @Override
  public void close() {
    leftovers.remove();
  }
}
