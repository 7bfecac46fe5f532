package io.propolis.cli.bench;

import io.propolis.cli.tpcds.Variant;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.io.InputException;
import io.propolis.sandbox.io.Progress;
import io.propolis.sandbox.rows.Rows;
import io.propolis.sandbox.script.Script;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** The tables of one group, which Hive itself loads from the script {@code GROUP-warehouse.sql}. */
record Warehouse(String group) {
  /** Is created last, so that a load which was cut short starts again. */
  private static final String LOADED = "loaded";

  /**
   * Makes the variant's database the session's current one, and loads it if this Hive lacks it.
   *
   * @param openSources creates the tables that the script reads
   */
  void use(EmbeddedSession session, Variant variant, PrintWriter progress, Runnable openSources) {
    Map<String, String> gathering = gathering(variant);
    String database =
        variant == Variant.STANDARD ? group : group + "_" + variant.name().toLowerCase(Locale.ROOT);
    session.execute("CREATE DATABASE IF NOT EXISTS " + database);
    if (!session.execute("SHOW TABLES IN " + database).lines().contains(LOADED)) {
      openSources.run();
      Progress.during(
          progress,
          "Loading the warehouse " + group,
          () -> session.with(gathering, () -> load(session, database)));
    }
    session.execute("USE " + database);
  }

  private Map<String, String> gathering(Variant variant) {
    return switch (variant) {
      case STANDARD -> Map.of();
      case NO_COLUMN_STATISTICS -> Map.of("hive.stats.column.autogather", "false");
      case NO_STATISTICS ->
          Map.of("hive.stats.column.autogather", "false", "hive.stats.autogather", "false");
      default ->
          throw new InputException(
              "The group %s has the variants standard, no-column-statistics and no-statistics, not %s"
                  .formatted(group, variant));
    };
  }

  private Rows load(EmbeddedSession session, String database) {
    session.execute("DROP DATABASE " + database + " CASCADE");
    session.execute("CREATE DATABASE " + database);
    session.execute("USE " + database);
    script().execute(session);
    return session.execute("CREATE TABLE " + LOADED + " (unused INT)");
  }

  private Script script() {
    String name = group + "-warehouse.sql";
    try (InputStream in = Objects.requireNonNull(Warehouse.class.getResourceAsStream(name))) {
      return Script.parse(name, new String(in.readAllBytes(), StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
