package io.propolis.cli.tpcds;

import static java.util.stream.Collectors.joining;

import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.io.InputException;
import io.propolis.sandbox.io.Progress;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.thrift.TException;

/** Puts the TPC-H tables into the embedded Hive, with no keys declared. */
public final class Tpch {
  /** What ANALYZE found at scale 1, less the sketches. */
  private static final String SCALE_1_STATISTICS = "tpch-scale-1-statistics.json";

  private static final Set<Variant> VARIANTS =
      EnumSet.complementOf(EnumSet.of(Variant.PARTITIONED, Variant.NO_STATISTICS_PARQUET));

  private final EmbeddedSession session;
  private final Variant variant;
  private final ScaleFactor factor;
  private final PrintWriter progress;
  private final DataFolder data;

  private Tpch(EmbeddedSession session, Variant variant, ScaleFactor factor, PrintWriter progress) {
    this.session = session;
    this.variant = variant;
    this.factor = factor;
    this.progress = progress;
    this.data = DataFolder.fromEnvironment(factor);
  }

  /** Opens scale 1. */
  public static void use(EmbeddedSession session, Variant variant, PrintWriter progress) {
    use(session, variant, ScaleFactor.ONE, progress);
  }

  /** Makes the variant's database the session's current one, creating it if this Hive lacks it. */
  public static void use(
      EmbeddedSession session, Variant variant, ScaleFactor factor, PrintWriter progress) {
    if (!VARIANTS.contains(variant)) {
      throw new InputException("TPC-H has no variant " + variant + "; it has " + VARIANTS);
    }
    String database = factor.database(variant.database("tpch"));
    if (Databases.enter(session, database)) {
      Progress.during(
          progress,
          "Opening TPC-H",
          () -> new Tpch(session, variant, factor, progress).create(database));
    }
  }

  /** Whether the table is one of the two that hold the sales. */
  public static boolean isFactTable(String name) {
    return name.equals("lineitem") || name.equals("orders");
  }

  private String create(String database) {
    try {
      SavedStatistics statistics = new SavedStatistics(Hive.get().getMSC(), database);
      for (TableFacts facts : variant.hasData() ? createOnData(statistics) : createEmpty()) {
        statistics.restore(facts.table(), List.of(facts));
      }
      return database;
    } catch (Exception e) {
      throw new IllegalStateException("Cannot open TPC-H in " + data.root(), e);
    }
  }

  private List<TableFacts> createEmpty() throws IOException {
    TpchTable.getTables().forEach(table -> session.execute(createTable(table)));
    URL saved = Objects.requireNonNull(Tpch.class.getResource(SCALE_1_STATISTICS));
    Scale scale = Scale.ofTpch(variant == Variant.EMPTY_SCALE_10000 ? 10_000 : 1);
    return TableFacts.read(saved).stream().map(scale::apply).toList();
  }

  private List<TableFacts> createOnData(SavedStatistics statistics) throws IOException, TException {
    Path files = data.once("tpch", this::generate);
    createTables(files);
    if (!variant.isAnalyzed()) {
      return List.of();
    }
    Path saved =
        data.once(
            "tpch-statistics.json",
            file -> {
              List<String> names =
                  TpchTable.getTables().stream().map(TpchTable::getTableName).toList();
              TableFacts.write(statistics.analyze(session, names, progress), file);
              // The first run must plan from exactly what later runs will restore.
              names.forEach(name -> session.execute("DROP TABLE " + name));
              createTables(files);
            });
    return variant.keep(TableFacts.read(saved.toUri().toURL()));
  }

  private void createTables(Path files) {
    for (TpchTable<?> table : TpchTable.getTables()) {
      session.execute(createTable(table) + Schema.location(files.resolve(table.getTableName())));
    }
  }

  private static String createTable(TpchTable<?> table) {
    return "CREATE EXTERNAL TABLE %s (%s) STORED AS ORC"
        .formatted(
            table.getTableName(),
            fields(table).stream().map(it -> it.name() + " " + it.type()).collect(joining(", ")));
  }

  private static List<OrcRowWriter.Field> fields(TpchTable<?> table) {
    List<OrcRowWriter.Field> fields = new ArrayList<>();
    for (TpchColumn<?> column : table.getColumns()) {
      String type =
          switch (column.getType().getBase()) {
            case IDENTIFIER -> "bigint";
            case INTEGER -> "int";
            case DATE -> "date";
            case DOUBLE -> "decimal(15,2)";
            case VARCHAR -> "string";
          };
      fields.add(new OrcRowWriter.Field(column.getColumnName(), type, fields.size()));
    }
    return fields;
  }

  private void generate(Path folder) {
    progress.println(factor.generating("TPC-H", data.root()));
    TpchTable.getTables().parallelStream().forEach(table -> generate(table, folder));
  }

  private void generate(TpchTable<?> table, Path folder) {
    Path file = folder.resolve(table.getTableName()).resolve("000000_0");
    try (OrcRowWriter writer = new OrcRowWriter(file, fields(table), new Configuration())) {
      for (TpchEntity row : table.createGenerator(factor.value(), 1, 1)) {
        writer.write(Arrays.asList(StringUtils.split(row.toLine(), '|')));
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write " + file, e);
    }
  }
}
