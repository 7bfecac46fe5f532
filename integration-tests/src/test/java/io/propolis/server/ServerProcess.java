package io.propolis.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.launcher.Checkout;
import io.propolis.launcher.Finished;
import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.hive.JdbcSession;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** {@code propolis beeline --server-only} in a JVM of its own, and JDBC sessions on it. */
final class ServerProcess implements AutoCloseable {
  private static final Pattern HISTOGRAM_LINE =
      Pattern.compile("(?m)^\\s*\\d+:\\s+(\\d+)\\s+(\\d+)\\s+(\\S+)");

  private final Process process;
  private final String url;
  private final Path err = Files.createTempFile(Path.of("target"), "server", ".err");
  private final URLClassLoader client = Checkout.hive("4.0.1");

  ServerProcess(Map<String, String> settings) throws IOException {
    this(settings, "");
  }

  ServerProcess(Map<String, String> settings, String jvmOptions) throws IOException {
    ProcessBuilder launcher = Checkout.propolis("beeline", "--server-only");
    launcher.environment().put("HIVESERVER2_HADOOP_OPTS", jvmOptions);
    settings.forEach((key, value) -> launcher.command().add("--server-conf=" + key + "=" + value));
    process = launcher.redirectError(err.toFile()).start();
    url = process.inputReader().readLine();
    assertThat(url).as(Files.readString(err)).startsWith("jdbc:hive2://127.0.0.1:");
  }

  /** With the server's password in it. */
  String url() {
    return url;
  }

  Path log() throws IOException {
    return Path.of(Files.readString(err).replaceFirst("(?s).*Hive's log: ([^\n]*).*", "$1"));
  }

  HiveSession connect(String user) throws Exception {
    return connectTo(url + ";user=" + user);
  }

  HiveSession connectWithPassword(String password) throws Exception {
    return connectTo(url.replaceFirst("password=.*", "user=guest;password=" + password));
  }

  private HiveSession connectTo(String target) throws ReflectiveOperationException, SQLException {
    Thread thread = Thread.currentThread();
    ClassLoader own = thread.getContextClassLoader();
    thread.setContextClassLoader(client);
    try {
      Driver driver =
          (Driver)
              client.loadClass("org.apache.hive.jdbc.HiveDriver").getConstructor().newInstance();
      return new JdbcSession(driver.connect(target, new Properties()));
    } finally {
      thread.setContextClassLoader(own);
    }
  }

  /** The bytes that survive a full collection, by class. */
  Map<String, Long> liveBytes() throws Exception {
    return HISTOGRAM_LINE
        .matcher(jcmd("GC.class_histogram"))
        .results()
        .collect(
            Collectors.toMap(
                line -> line.group(3), line -> Long.valueOf(line.group(2)), Long::sum));
  }

  boolean hasLoaded(String className) throws Exception {
    return jcmd("VM.class_hierarchy").contains(className + "/");
  }

  private String jcmd(String command) throws Exception {
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    return Finished.run(new ProcessBuilder(jcmd, Long.toString(process.pid()), command))
        .assertExitCode(0)
        .out();
  }

  @Override
  public void close() throws IOException {
    process.destroy();
    process.onExit().join();
    client.close();
  }
}
