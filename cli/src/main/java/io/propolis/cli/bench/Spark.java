package io.propolis.cli.bench;

import static java.util.stream.Collectors.joining;

import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.io.Progress;
import io.propolis.sandbox.rows.Rows;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/** The contender Spark, with tables of its own over Hive's files. It starts when first needed. */
final class Spark implements AutoCloseable {
  private final Map<String, String> settings;
  private final PrintWriter progress;
  private final Set<String> databases = new HashSet<>();
  private @Nullable SparkProcess process;

  Spark(Map<String, String> settings, PrintWriter progress) {
    this.settings = settings;
    this.progress = progress;
  }

  /** Returns its class path, or says how to get Spark. */
  static String requireInstalled() {
    return SparkProcess.classPath(Path.of(System.getProperty("propolis.home", ".")));
  }

  /** Returns Spark, in a database that has the analyzed tables of this session's current one. */
  SparkProcess beside(HiveSession hive) {
    SparkProcess spark = process == null ? start() : process;
    String database = hive.execute("SELECT current_database()").lines().get(0);
    if (!databases.contains(database)) {
      Progress.during(progress, "Analyzing the tables in Spark", () -> mirror(database, spark));
      databases.add(database);
    }
    spark.execute("USE " + database);
    return spark;
  }

  private SparkProcess start() {
    EmbeddedHive hive = EmbeddedHive.get();
    Path log = hive.logFile().resolveSibling("spark.log");
    try {
      SparkProcess started = SparkProcess.start(requireInstalled(), hive.scratchDirectory(), log);
      process = started;
      settings.forEach(started::set);
      return started;
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot start Spark", e);
    }
  }

  private static List<Rows> mirror(String database, SparkProcess spark) {
    spark.execute("CREATE DATABASE IF NOT EXISTS " + database);
    spark.execute("USE " + database);
    try {
      return Hive.get().getAllTableObjects(database).stream()
          .map(table -> table.getTTable())
          .filter(Spark::isReadable)
          .flatMap(table -> declare(table).stream())
          .map(spark::execute)
          .toList();
    } catch (HiveException e) {
      throw new IllegalStateException("Cannot list the tables of " + database, e);
    }
  }

  /** A shape's set-up may leave tables in the warehouse, whose path exists only for Hive. */
  private static boolean isReadable(Table table) {
    String location = table.getSd().getLocation();
    return location != null && Files.isDirectory(Path.of(location.replaceFirst("^file:", "")));
  }

  /** Returns the statements that give Spark's own readers the table's files, and analyze them. */
  static List<String> declare(Table table) {
    String name = table.getTableName();
    List<FieldSchema> keys = table.getPartitionKeys();
    List<String> statements = new ArrayList<>();
    statements.add(
        "CREATE TABLE IF NOT EXISTS %s (%s) USING %s%s LOCATION '%s'"
            .formatted(
                name,
                Stream.concat(table.getSd().getCols().stream(), keys.stream())
                    .map(column -> column.getName() + " " + column.getType())
                    .collect(joining(", ")),
                table.getSd().getInputFormat().contains("Parquet") ? "parquet" : "orc",
                keys.isEmpty()
                    ? ""
                    : keys.stream()
                        .map(FieldSchema::getName)
                        .collect(joining(", ", " PARTITIONED BY (", ")")),
                table.getSd().getLocation().replace("'", "\\'")));
    if (!keys.isEmpty()) {
      statements.add("MSCK REPAIR TABLE " + name);
    }
    statements.add("ANALYZE TABLE " + name + " COMPUTE STATISTICS FOR ALL COLUMNS");
    return statements;
  }

  @Override
  public void close() {
    if (process != null) {
      process.close();
    }
  }
}
