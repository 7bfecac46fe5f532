package io.propolis.sandbox.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propolis.sandbox.junit.HiveExtension;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LineRecordReader;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TextInputFormat;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A task whose read fails leaves nothing behind in the JVM that runs all tasks. */
public class ReadFailureTest {
  private static final AtomicInteger FAILURES_LEFT = new AtomicInteger();

  /** Both queries read in a vertex named Map 1, whose operators hold rows until they close. */
  private static final String FLAKY_SUM = "SELECT sum(k) FROM flaky";

  private static final String MAP_JOIN = "SELECT a.k FROM t a JOIN t b ON a.k = b.k + 1";

  @RegisterExtension
  static final HiveExtension HIVE =
      HiveExtension.withSetup(
          """
          SET hive.stats.autogather=false;
          CREATE TABLE t STORED AS ORC AS SELECT explode(array(1, 2, 3)) k;
          CREATE TABLE flaky (k INT) STORED AS INPUTFORMAT '%s'
            OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat';
          INSERT INTO flaky VALUES (1), (2);
          """
              .formatted(FlakyFormat.class.getName()));

  /** Text, of which a given number of reads fail. */
  public static final class FlakyFormat extends TextInputFormat {
    @Override
    public RecordReader<LongWritable, Text> getRecordReader(
        InputSplit split, JobConf job, Reporter reporter) throws IOException {
      return new LineRecordReader(job, (FileSplit) split) {
        @Override
        public synchronized boolean next(LongWritable key, Text value) throws IOException {
          if (FAILURES_LEFT.getAndDecrement() > 0) {
            throw new IOException("the disk is gone");
          }
          return super.next(key, value);
        }
      };
    }
  }

  @AfterEach
  void mendTheDisk() {
    FAILURES_LEFT.set(0);
  }

  @Test
  void laterQueriesKeepTheirRows() {
    FAILURES_LEFT.set(Integer.MAX_VALUE);

    assertThatThrownBy(() -> HIVE.session().execute(FLAKY_SUM))
        .hasMessageContaining("the disk is gone");

    HIVE.assertThat(MAP_JOIN).returnsRows("2", "3");
  }

  @Test
  void theSecondAttemptOfATaskKeepsItsRows() {
    FAILURES_LEFT.set(1);

    assertThat(HIVE.session().execute(FLAKY_SUM).lines()).containsExactly("3");
    assertThat(FAILURES_LEFT).hasValueLessThan(0);
  }
}
