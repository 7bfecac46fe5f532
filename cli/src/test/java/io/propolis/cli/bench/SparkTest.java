package io.propolis.cli.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.io.InputException;
import io.propolis.sandbox.rows.Column;
import io.propolis.sandbox.rows.Row;
import io.propolis.sandbox.rows.RowComparison;
import io.propolis.sandbox.rows.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The side of the contender that needs no Spark. */
class SparkTest {
  @TempDir Path folder;

  private static Rows value(String type, String value) {
    return new Rows(List.of(new Column("c", type)), List.of(new Row(Arrays.asList(value))));
  }

  private static boolean agree(Rows hive, Rows spark) {
    CommonTypes types = new CommonTypes(hive, spark);
    return RowComparison.asMultisets(types.convert(hive), types.convert(spark)).isEmpty();
  }

  /** A process that gives one answer and ends. */
  private SparkProcess answering(String json) throws IOException {
    return new SparkProcess(
        new ProcessBuilder("sh", "-c", "read -r sql; echo \"$0\"", json).start(),
        folder.resolve("spark.log"));
  }

  @Test
  void numbersOfDifferentScalesMayDifferByRounding() {
    Rows third = value("decimal(38,6)", "0.333333");
    assertThat(agree(third, value("decimal(38,10)", "0.3333333333"))).isTrue();
    assertThat(agree(third, value("double", "0.3333333333333333"))).isTrue();
    assertThat(agree(third, value("decimal(38,10)", "0.3334333333"))).isFalse();
    assertThat(agree(third, value("double", null))).isFalse();
  }

  @Test
  void otherValuesMustBeEqual() {
    assertThat(agree(value("decimal(25,2)", "9000000.01"), value("decimal(26,2)", "9000000.02")))
        .isFalse();
    assertThat(agree(value("int", "9000001"), value("bigint", "9000002"))).isFalse();
    assertThat(agree(value("string", "a"), value("double", "1.0"))).isFalse();
    assertThat(agree(value("char(3)", "a  "), value("string", "a"))).isTrue();
  }

  @Test
  void readsAnAnswerAndNamesTheLogOnceTheProcessHasEnded() throws IOException {
    try (SparkProcess spark =
        answering(
            "{\"columns\":[{\"name\":\"c\",\"type\":\"int\"}],\"rows\":[{\"values\":[null]}]}")) {
      assertThat(spark.execute("SELECT\nNULL")).isEqualTo(value("int", null));
      assertThatThrownBy(() -> spark.execute("SELECT 1"))
          .isInstanceOf(StatementException.class)
          .hasMessageContaining("spark.log");
    }
  }

  @Test
  void anErrorFailsTheStatement() throws IOException {
    try (SparkProcess spark = answering("{\"error\":\"no such table\"}")) {
      assertThatThrownBy(() -> spark.execute("SELECT * FROM t"))
          .isInstanceOf(StatementException.class)
          .hasMessage("Spark: no such table");
    }
  }

  @Test
  void withoutSparkTheMessageSaysHowToGetIt() {
    assertThatThrownBy(() -> SparkProcess.classPath(folder))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("not installed", "--contenders");
  }

  @Test
  void aPartitionedTableGetsItsPartitionsBeforeItsStatistics() {
    StorageDescriptor files = new StorageDescriptor();
    files.setCols(List.of(new FieldSchema("v", "char(2)", null)));
    files.setInputFormat("org.apache.hadoop.hive.ql.io.orc.OrcInputFormat");
    files.setLocation("file:/data/t");
    Table table = new Table();
    table.setTableName("t");
    table.setSd(files);
    table.setPartitionKeys(List.of(new FieldSchema("p", "bigint", null)));
    assertThat(Spark.declare(table))
        .containsExactly(
            "CREATE TABLE IF NOT EXISTS t (v char(2), p bigint) USING orc PARTITIONED BY (p)"
                + " LOCATION 'file:/data/t'",
            "MSCK REPAIR TABLE t",
            "ANALYZE TABLE t COMPUTE STATISTICS FOR ALL COLUMNS");
  }

  @Test
  void runsOnlyQueriesOfTheGeneratedTablesThatNeedNoSetUp() throws IOException {
    assertThat(new Workloads().select(List.of("h1", "q5", "etl", "skew", "scaling")))
        .filteredOn(Contender.SPARK::canRun)
        .extracting(Workload::name)
        .containsExactly("h1", "q5");
  }
}
