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

/** The tables of the group {@code etl}: a small shop's warehouse, loaded by Hive itself. */
final class EtlWarehouse {
  static final String GROUP = "etl";

  /** Is created last, so that a load which was cut short starts again. */
  private static final String LOADED = "loaded";

  private EtlWarehouse() {}

  /** Makes the variant's database the session's current one, and loads it if this Hive lacks it. */
  static void use(EmbeddedSession session, Variant variant, PrintWriter progress) {
    Map<String, String> gathering = gathering(variant);
    String database =
        variant == Variant.STANDARD ? GROUP : GROUP + "_" + variant.name().toLowerCase(Locale.ROOT);
    session.execute("CREATE DATABASE IF NOT EXISTS " + database);
    if (!session.execute("SHOW TABLES IN " + database).lines().contains(LOADED)) {
      Progress.during(
          progress,
          "Loading the ETL warehouse",
          () -> session.with(gathering, () -> load(session, database)));
    }
    session.execute("USE " + database);
  }

  private static Map<String, String> gathering(Variant variant) {
    return switch (variant) {
      case STANDARD -> Map.of();
      case NO_COLUMN_STATISTICS -> Map.of("hive.stats.column.autogather", "false");
      case NO_STATISTICS ->
          Map.of("hive.stats.column.autogather", "false", "hive.stats.autogather", "false");
      default ->
          throw new InputException(
              "The group etl has the variants standard, no-column-statistics and no-statistics, not "
                  + variant);
    };
  }

  private static Rows load(EmbeddedSession session, String database) {
    session.execute("DROP DATABASE " + database + " CASCADE");
    session.execute("CREATE DATABASE " + database);
    session.execute("USE " + database);
    script().execute(session);
    return session.execute("CREATE TABLE " + LOADED + " (unused INT)");
  }

  private static Script script() {
    String name = "etl-warehouse.sql";
    try (InputStream in = Objects.requireNonNull(EtlWarehouse.class.getResourceAsStream(name))) {
      return Script.parse(name, new String(in.readAllBytes(), StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
