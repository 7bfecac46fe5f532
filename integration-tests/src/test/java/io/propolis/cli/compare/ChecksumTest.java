package io.propolis.cli.compare;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.sandbox.junit.HiveExtension;
import io.propolis.sandbox.rows.Rows;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChecksumTest {
  @RegisterExtension
  static final HiveExtension HIVE =
      HiveExtension.withSetup(
          """
          CREATE TABLE t (k INT, d DOUBLE) STORED AS ORC;
          INSERT INTO t VALUES (1, 0.25), (2, -4), (3, NULL);
          """);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          true  | k, k, d, map(k, k), named_struct('a', k) | 0 + k, k, d * (1 + 1e-13), map(k, k), named_struct('a', k)
          false | k, 4 - k                                 | k, k
          false | k, d                                     | if(k < 3, 3 - k, k), d
          false | cast(d AS float)                         | cast(d * 1.001 AS float)
          false | k > 1                                    | if(k > 1, true, NULL)
          """)
  void tellsResultsApartUpToRounding(boolean alike, String one, String other) {
    Query query = Query.of("SELECT " + one + " FROM t");
    Reading reading = new Reading(query, HIVE.session().resultColumns(query.sql()));
    Reading second = new Reading(Query.of("SELECT " + other + " FROM t"), reading.summed());
    Rows checksum = HIVE.session().execute(reading.sql());

    assertThat(reading.count(checksum)).isEqualTo(3);
    assertThat(reading.agree(checksum, HIVE.session().execute(second.sql()))).isEqualTo(alike);
  }
}
