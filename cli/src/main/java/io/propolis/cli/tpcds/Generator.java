package io.propolis.cli.tpcds;

import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** Generates TPC-DS as ORC files, in the folders where Hive expects them. */
final class Generator {
  private final Configuration conf = new Configuration();
  private final Layout layout;
  private final Session session;
  private final Path folder;

  Generator(Layout layout, ScaleFactor scale, Path folder) {
    this.session = Session.getDefaultSession().withScale(scale.value());
    this.layout = layout;
    this.folder = folder;
  }

  /** Writes every table. A table of returns comes with its sales, from which it is drawn. */
  void generateAll() {
    Schema.TABLES.parallelStream().filter(table -> !table.isChild()).forEach(this::generate);
  }

  void generate(Table table) {
    Map<Path, OrcRowWriter> writers = new HashMap<>();
    try {
      for (List<List<String>> rows : Results.constructResults(table, session)) {
        write(table, rows.get(0), writers);
        if (rows.size() > 1) {
          write(table.getChild(), rows.get(1), writers);
        }
      }
      for (OrcRowWriter writer : writers.values()) {
        writer.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write " + table.getName() + " to " + folder, e);
    }
  }

  private void write(Table table, List<String> row, Map<Path, OrcRowWriter> writers)
      throws IOException {
    Path partition = folder.resolve(table.getName()).resolve(layout.partitionOf(table, row));
    OrcRowWriter writer = writers.get(partition);
    if (writer == null) {
      writer =
          new OrcRowWriter(
              partition.resolve("000000_0"),
              layout.storedColumns(table).stream()
                  .map(
                      it ->
                          new OrcRowWriter.Field(
                              Schema.nameOf(it), Schema.typeOf(it), it.getPosition()))
                  .toList(),
              conf);
      writers.put(partition, writer);
    }
    writer.write(row);
  }
}
