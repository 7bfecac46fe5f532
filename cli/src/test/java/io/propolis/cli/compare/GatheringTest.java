package io.propolis.cli.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.rows.Rows;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GatheringTest {
  /** As HiveServer2 gives it, with NULL for what the command line leaves blank. */
  private static final String DESCRIPTION =
      """
      k                   \tint                 \t
      nulls               \tstring              \t
      ua                  \tmap<string,string>  \t
      Table Parameters:\tNULL\tNULL
      \tCOLUMN_STATS_ACCURATE\t{\\"BASIC_STATS\\":\\"true\\",\\"COLUMN_STATS\\":{\\"nulls\\":\\"true\\"}}
      \t%s\t%s
      """;

  @ParameterizedTest
  @CsvSource({
    "true,  k,       numRows, 5",
    "false, ua,      numRows, 5",
    "false, nulls,   numRows, 5",
    "false, row__id, numRows, 5",
    "true,  '',      numFiles, 5",
    "false, '',      numRows, 0",
    "false, k,       storage_handler, org.apache.hadoop.hive.hbase.HBaseStorageHandler",
    "true,  k,       storage_handler, org.apache.iceberg.mr.hive.HiveIcebergStorageHandler",
  })
  void wishesOnlyForWhatAnalyzeCanGive(boolean helps, String column, String key, String value) {
    HiveSession session = mock(HiveSession.class);
    when(session.execute("DESCRIBE FORMATTED `db`.`t`"))
        .thenReturn(Rows.ofLines(DESCRIPTION.formatted(key, value).lines().toList()));
    Decline decline = new Decline("A", "why", Map.of("table", "db.t", "column", column));

    assertThat(new Gathering(session).realistic(decline).lacks().isEmpty()).isEqualTo(!helps);
  }
}
