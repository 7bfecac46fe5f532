package io.propolis.cli.tpcds;

import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.io.Progress;
import io.trino.tpcds.Table;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.thrift.TException;

/** Puts the TPC-DS tables into the embedded Hive, generating and analyzing them the first time. */
public final class Tpcds {
  /** What ANALYZE found at scale 1, less the sketches. */
  private static final String SCALE_1_STATISTICS = "scale-1-statistics.json";

  private final EmbeddedSession session;
  private final Variant variant;
  private final ScaleFactor factor;
  private final PrintWriter progress;
  private final DataFolder data;

  private Tpcds(
      EmbeddedSession session, Variant variant, ScaleFactor factor, PrintWriter progress) {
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
    if (Databases.enter(session, factor.database(variant.database()))) {
      Progress.during(
          progress, "Opening TPC-DS", new Tpcds(session, variant, factor, progress)::create);
    }
  }

  /** Whether the table is one of the seven that grow with the sales. */
  public static boolean isFactTable(String name) {
    return Schema.TABLES.stream()
        .anyMatch(
            table ->
                table.getName().equals(name) && Layout.MONTHLY.partitionColumn(table).isPresent());
  }

  private Variant create() {
    try {
      if (!variant.isAnalyzed()) {
        createUnanalyzed();
        return variant;
      }
      SavedStatistics statistics =
          new SavedStatistics(Hive.get().getMSC(), factor.database(variant.database()));
      List<TableFacts> saved = variant.hasData() ? createOnData(statistics) : createEmpty();
      for (Table table : Schema.TABLES) {
        String name = table.getName();
        statistics.restore(name, saved.stream().filter(each -> each.table().equals(name)).toList());
      }
      return variant;
    } catch (Exception e) {
      throw new IllegalStateException("Cannot open TPC-DS in " + data.root(), e);
    }
  }

  private void createUnanalyzed() throws IOException, TException {
    Path orc = data.once(Layout.FLAT.folderName(), this::generate);
    if (variant == Variant.NO_STATISTICS) {
      createTables(orc);
      return;
    }
    Path parquet = data.once("parquet", folder -> convert(orc, folder));
    for (Table table : Schema.TABLES) {
      session.execute(Schema.createParquetTable(table.getName(), table, parquet));
    }
  }

  private void convert(Path orc, Path parquet) {
    progress.println("Converting the tables to Parquet: a few minutes, once");
    createTables(orc);
    Map<String, String> settings =
        Map.of("hive.stats.autogather", "false", "hive.stats.column.autogather", "false");
    for (Table table : Schema.TABLES) {
      session.execute(Schema.createParquetTable("converted", table, parquet));
      session.with(
          settings,
          () -> session.execute("INSERT INTO converted SELECT * FROM " + table.getName()));
      session.execute("DROP TABLE converted");
      session.execute("DROP TABLE " + table.getName());
    }
  }

  private List<TableFacts> createEmpty() throws IOException {
    Schema.TABLES.forEach(table -> session.execute(Schema.createTable(table, Layout.FLAT)));
    URL saved = Objects.requireNonNull(Tpcds.class.getResource(SCALE_1_STATISTICS));
    Scale scale = Scale.ofTpcds(variant == Variant.EMPTY_SCALE_10000 ? 10_000 : 1);
    return TableFacts.read(saved).stream().map(scale::apply).toList();
  }

  private List<TableFacts> createOnData(SavedStatistics statistics) throws IOException, TException {
    Layout layout = variant.layout();
    Path files = data.once(layout.folderName(), this::generate);
    createTables(files);
    Path saved =
        data.once(
            layout.folderName() + "-statistics.json",
            file -> {
              TableFacts.write(
                  statistics.analyze(
                      session, Schema.TABLES.stream().map(Table::getName).toList(), progress),
                  file);
              // The first run must plan from exactly what later runs will restore.
              Schema.TABLES.forEach(table -> session.execute("DROP TABLE " + table.getName()));
              createTables(files);
            });
    return variant.keep(TableFacts.read(saved.toUri().toURL()));
  }

  private void generate(Path folder) {
    progress.println(factor.generating("TPC-DS", data.root()));
    new Generator(variant.layout(), factor, folder).generateAll();
  }

  private void createTables(Path files) {
    for (Table table : Schema.TABLES) {
      session.execute(Schema.createTable(table, variant.layout(), files.resolve(table.getName())));
      if (variant.layout().partitionColumn(table).isPresent()) {
        session.execute("MSCK REPAIR TABLE " + table.getName());
      }
    }
  }
}
