package io.propolis.cli.compare;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.cli.Main;
import io.propolis.cli.exit.ExitCode;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompareCommandTest {
  private final StringWriter output = new StringWriter();
  @TempDir Path folder;

  private int compare(String script, String... options) throws IOException {
    Path file = Files.writeString(folder.resolve("my script.sql"), script);
    Stream<String> fixed = Stream.of("compare", file.toString(), "--html", page().toString());
    PrintWriter writer = new PrintWriter(output, true);
    return Main.commandLine()
        .setOut(writer)
        .setErr(writer)
        .execute(Stream.concat(fixed, Stream.of(options)).toArray(String[]::new));
  }

  private Path page() {
    return folder.resolve("page.html");
  }

  /** Connecting to a server leaves the thread with the JDBC driver's class loader. */
  @AfterEach
  void restoreClassLoader() {
    Thread.currentThread().setContextClassLoader(getClass().getClassLoader());
  }

  @Test
  void takesAScriptAsPeopleSaveItAndGoesOnAfterAFailure() throws IOException {
    String script =
        """
        \uFEFF-- It's a comment; with a semicolon.
        CREATE DATABASE compared; USE compared;
        SET propolis.force=true;
        SET hivevar:key=k;
        SET least=0;
        CREATE TABLE t AS SELECT stack(2, 1, 'a;b', 2, '<b>') AS (k, s);
        SELECT nothing FROM t;
        SELECT * FROM (SELECT k, max(s) FROM ${table} WHERE s <> '<b>;' GROUP BY k) g
        WHERE ${hivevar:key} IN (SELECT k + 1 FROM t WHERE k > ${hiveconf:least});
        SELECT '${undefined}', current_timestamp;
        USE default; DROP DATABASE compared CASCADE
        """
            .replace("\n", "\r\n");
    int exitCode =
        compare(script, "--hivevar", "table=t", "--execute", "--runs", "1", "--warm-up", "0");
    assertThat(output.toString())
        .containsPattern("my script.sql:7: FAILED: .*nothing")
        .containsPattern("my script.sql:8 +\\| changed .*\\| 1, equal .*PushSemiJoinBelowAggregate")
        .containsPattern("my script.sql:10 +\\| same plan")
        .contains("Failed, or rows differ: 1.");
    assertThat(exitCode).isEqualTo(ExitCode.FAILED);
    assertThat(page()).content().contains("&lt;b&gt;;", "<ins>Hive", "<svg").doesNotContain("<b>");
  }

  @Test
  void judgesWritesByTheirQueryPartsAndRunsEachOnce() throws IOException {
    Path setup =
        Files.writeString(
            folder.resolve("setup.sql"),
            """
            CREATE DATABASE loaded; USE loaded;
            SET propolis.force=true;
            CREATE TABLE t STORED AS ORC AS
            SELECT p k, p % 7 g FROM (SELECT posexplode(split(space(10999), ' ')) AS (p, v)) x;
            CREATE TABLE few STORED AS ORC AS SELECT stack(2, 1, 5, 2, NULL) AS (k, v);
            CREATE TABLE target (a INT, b INT, c STRING) STORED AS ORC;
            """);
    String script =
        """
        INSERT INTO target SELECT k, k, current_timestamp FROM (SELECT k, max(g) FROM t GROUP BY k) x WHERE k IN (SELECT k + 1 FROM t);
        CREATE TABLE kept AS SELECT a.k FROM few a LEFT JOIN few b ON a.k = b.k WHERE b.v IS NULL;
        SELECT assert_true(count(*) = 10999) FROM target;
        USE default; DROP DATABASE loaded CASCADE
        """;
    int exitCode = compare(script, "--setup=" + setup, "--execute", "--runs=1", "--warm-up=0");
    assertThat(output.toString())
        .containsPattern(":1 +\\| changed .*\\| 10999, equal .*query part;.* by checksum")
        .containsPattern(":2 +\\| changed .*\\| 1, differ: repaired")
        .containsPattern(" 1\\. \\[wrong rows] .*:2\n.*1 rows where stock Hive gives 0");
    assertThat(exitCode).isEqualTo(ExitCode.OK);
  }

  @Test
  void comparesAStatementWhoseInputHiveFindsEmpty() throws IOException {
    String script =
        """
        CREATE DATABASE emptied; USE emptied;
        CREATE TABLE t (k INT, v INT) STORED AS ORC;
        SELECT * FROM (SELECT sum(v) s FROM t WHERE k = 1 AND k = 2) a, (SELECT sum(k) n FROM t WHERE v > 0) b;
        USE default; DROP DATABASE emptied CASCADE
        """;
    assertThat(compare(script)).isEqualTo(ExitCode.OK);
  }

  @Test
  void namesARepairThatARewriteMakesNeedless() throws IOException {
    String script =
        """
        CREATE DATABASE exploded; USE exploded;
        SET propolis.force=true;
        CREATE TABLE t STORED AS ORC AS SELECT stack(2, 0, 1) AS (k);
        CREATE TABLE lists STORED AS PARQUET AS SELECT array(1, CAST(NULL AS INT)) list;
        SELECT k FROM t JOIN lists ON array_contains(list, k);
        USE default; DROP DATABASE exploded CASCADE
        """;
    assertThat(compare(script, "--execute", "--runs=1", "--warm-up=0")).isEqualTo(ExitCode.OK);
    assertThat(output.toString())
        .contains(
            "ExplodeArrayContainsJoin", "The repairs alone (RepairParquetNesting) give 1 rows");
  }

  @Test
  void warnsOfARepairThatNoQueryPartNeeds() throws IOException {
    String script =
        """
        CREATE DATABASE branched; USE branched;
        CREATE TABLE t (k INT); CREATE TABLE u (k INT, n BIGINT); CREATE TABLE v LIKE u;
        FROM (SELECT k, count(*) n FROM t GROUP BY k HAVING count(*) > 0) s
        INSERT INTO u SELECT k, n INSERT INTO v SELECT k, n WHERE k > 1;
        USE default; DROP DATABASE branched CASCADE
        """;
    assertThat(compare(script, "--execute", "--runs=1", "--warm-up=0")).isEqualTo(ExitCode.OK);
    assertThat(output.toString())
        .contains("measured without RepairBranchFilter", "[perhaps wrong rows]");
  }

  @Test
  void advisesFromWhatTheRulesReallySay() throws IOException {
    String script =
        """
        CREATE DATABASE advised; USE advised;
        CREATE TABLE fact (k INT, v INT) STORED AS ORC;
        CREATE TABLE dim (k INT, name STRING) STORED AS ORC;
        CREATE TABLE unfilled LIKE fact;
        SET hive.stats.autogather=false; INSERT INTO fact VALUES (1, 2);
        SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY k ORDER BY v) n FROM unfilled) f WHERE n = 1;
        SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY k ORDER BY v) n FROM fact) f WHERE n = 1;
        SELECT f.v FROM fact f LEFT JOIN dim d ON f.k = d.k;
        USE default; DROP DATABASE advised CASCADE
        """;
    assertThat(compare(script)).isEqualTo(ExitCode.OK);
    assertThat(output.toString())
        .contains("Why rules declined", "ANALYZE TABLE `advised`.`fact` COMPUTE STATISTICS")
        .doesNotContain("ANALYZE TABLE `advised`.`unfilled`")
        .containsPattern("\n +ALTER TABLE \\S*dim\\S* ADD CONSTRAINT .* DISABLE RELY;");
  }

  @Test
  void eachFileIsAJobOfItsOwnInBeelinesSyntax() throws IOException {
    Path broken = Files.writeString(folder.resolve("broken.sql"), "SELECT 'never closed");
    Files.writeString(folder.resolve("common.sql"), "USE jobs; SET propolis.force=true;");
    Files.writeString(folder.resolve("loop.sql"), "!run loop.sql");
    Path next =
        Files.writeString(
            folder.resolve("next.sql"),
            """
            source ${name}.sql;
            SELECT split(s, ',')[0], split(s, ',')[1] FROM t;
            source loop.sql;
            USE default; DROP DATABASE jobs CASCADE;
            !quit
            SELECT unreached;
            """);
    String script =
        """
        !connect jdbc:hive2://localhost:10000 ann hunter2
        # Yesterday's rows
        CREATE DATABASE jobs; CREATE TABLE jobs.t (s STRING) STORED AS ORC;
        SET hive.cbo.enable=false;
        SELECT s FROM jobs.t;
        """;

    int exitCode = compare(script, broken.toString(), next.toString(), "--hivevar=name=common");

    assertThat(output.toString())
        .contains("broken.sql:1: ' is never closed", "loop.sql sources itself")
        .containsPattern("my script.sql:1 +\\| skipped .*!connect")
        .containsPattern("my script.sql:5 +\\| same plan .*without CBO")
        .containsPattern("next.sql:2 +\\| changed .*ComputeExpressionOnce")
        .doesNotContain("hunter2", "next.sql:6");
    assertThat(page()).content().doesNotContain("hunter2");
    assertThat(exitCode).isEqualTo(ExitCode.USAGE);
  }

  @Test
  void timesALargeQueryItselfAndNamesARepairOfValues() throws IOException {
    Path setup =
        Files.writeString(
            folder.resolve("setup.sql"),
            """
            CREATE DATABASE stamped; USE stamped;
            SET propolis.force=true;
            CREATE TABLE t STORED AS ORC AS
            SELECT from_unixtime(1700000000 + p) s, cast(if(p = 0, 'NaN', '0') AS double) d
            FROM (SELECT posexplode(split(space(10999), ' ')) AS (p, v)) x;
            """);
    String script =
        """
        SELECT date_format(s, 'yyyy-MM-dd') a, date_format(s, 'yyyy-MM-dd') b FROM t;
        SELECT count(*) FROM t WHERE d + 0 > 1;
        USE default; DROP DATABASE stamped CASCADE
        """;

    int exitCode = compare(script, "--setup=" + setup, "--execute", "--runs=1", "--warm-up=0");

    assertThat(output.toString())
        .containsPattern(":1 +\\| changed .*x \\| 11000, equal .*ComputeExpressionOnce")
        .doesNotContain("measured without")
        .containsPattern(":2 .*\\| 1, differ: repaired .*RepairNanComparison");
    assertThat(exitCode).isEqualTo(ExitCode.OK);
  }

  @Test
  void aWrongUrlIsRefusedWithoutItsPassword() throws IOException {
    assertThat(compare("SELECT 1", "--url", "jdbc:hive://localhost/;password=hunter2"))
        .isEqualTo(ExitCode.USAGE);
    assertThat(output.toString()).contains("jdbc:hive2://").doesNotContain("hunter2");
  }
}
