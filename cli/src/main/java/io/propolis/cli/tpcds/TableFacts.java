package io.propolis.cli.tpcds;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The statistics of one table or partition, in a form that outlives a metastore. Each run starts
 * with an empty metastore, and restoring these takes seconds where analyzing takes minutes.
 *
 * @param partition the partition's name, or null for a table without partitions
 * @param rawBytes the size of the rows in memory
 * @param fileBytes the size of the files
 */
record TableFacts(
    String table,
    @Nullable String partition,
    long rows,
    long rawBytes,
    long fileBytes,
    List<ColumnFacts> columns) {

  private static final ObjectMapper JSON =
      new ObjectMapper().setSerializationInclusion(JsonInclude.Include.NON_NULL);

  static List<TableFacts> read(URL file) throws IOException {
    return JSON.readerForListOf(TableFacts.class).readValue(file);
  }

  /** Writes one column a line. */
  static void write(List<TableFacts> facts, Path file) throws IOException {
    JSON.writer(
            new DefaultPrettyPrinter(
                    new Separators().withObjectFieldValueSpacing(Separators.Spacing.NONE))
                .withObjectIndenter(null)
                .withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE))
        .writeValue(file.toFile(), facts);
  }

  TableFacts withoutColumns() {
    return new TableFacts(table, partition, rows, rawBytes, fileBytes, List.of());
  }
}
