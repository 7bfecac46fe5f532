package io.propolis.cli.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.io.InputException;
import io.propolis.sandbox.io.TextFiles;
import io.propolis.sandbox.rows.Rows;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Spark SQL in a JVM of its own, which reads statements from a pipe and ends when that closes. */
final class SparkProcess implements HiveSession {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Process process;
  private final Path log;

  SparkProcess(Process process, Path log) {
    this.process = process;
    this.log = log;
  }

  /** Returns what the Maven profile {@code spark} has built in a checkout. */
  static String classPath(Path home) {
    Path target = home.toAbsolutePath().resolve("sandbox/runtimes/spark/target");
    Path libraries = target.resolve("classpath.txt");
    if (!Files.exists(libraries)) {
      throw new InputException(
          "Spark is not installed. In a checkout of the source, `./propolis bench --contenders"
              + " stock,spark` fetches it from Maven Central. The release archive cannot run it.");
    }
    return target.resolve("propolis-spark.jar")
        + File.pathSeparator
        + TextFiles.read(libraries).strip();
  }

  /** Starts Spark on this JVM's Java, with the heap and the collector that the launcher gave it. */
  static SparkProcess start(String classPath, Path scratch, Path log) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + Runtime.getRuntime().maxMemory() / 1024 + "k",
                "-XX:+UseParallelGC",
                "-XX:-UsePerfData",
                "--add-opens=java.base/java.lang.invoke=ALL-UNNAMED",
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "--add-opens=java.base/java.util=ALL-UNNAMED",
                "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                "--add-opens=java.base/sun.util.calendar=ALL-UNNAMED",
                "-Djava.io.tmpdir=" + scratch,
                "-cp",
                classPath,
                "io.propolis.spark.SparkShell"));
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    return new SparkProcess(
        builder.directory(scratch.toFile()).redirectError(log.toFile()).start(), log);
  }

  @Override
  public Rows execute(String sql) {
    try {
      Writer statements = process.outputWriter(UTF_8);
      statements.write(JSON.writeValueAsString(sql) + "\n");
      statements.flush();
      String line = process.inputReader(UTF_8).readLine();
      if (line == null) {
        throw new EOFException();
      }
      JsonNode answer = JSON.readTree(line);
      if (answer.has("error")) {
        String error = answer.get("error").asText();
        throw new StatementException("Spark: " + error, new SQLException(error));
      }
      return JSON.treeToValue(answer, Rows.class);
    } catch (IOException e) {
      throw new StatementException("Spark does not answer; see " + log, e);
    }
  }

  /** Returns the CPU time of its JVM so far. */
  Duration cpuTime() {
    return process.info().totalCpuDuration().orElse(Duration.ZERO);
  }

  /** Asks Spark to stop, and kills it if that takes long. */
  @Override
  public void close() {
    process.destroy();
    try {
      process.waitFor(10, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      process.destroyForcibly();
    }
  }
}
