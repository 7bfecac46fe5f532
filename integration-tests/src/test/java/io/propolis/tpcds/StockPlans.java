package io.propolis.tpcds;

import io.propolis.cli.tpcds.Queries;
import io.propolis.cli.tpcds.Tpcds;
import io.propolis.cli.tpcds.Variant;
import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.EmbeddedSession;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A second JVM, without Propolis on its classpath, that saves the plan of every TPC-DS query. */
final class StockPlans {
  private static final String HOOK = "io/propolis/PropolisHook.class";

  private StockPlans() {}

  /**
   * Each plan goes to a file in the folder, named for its query; the JVM's output to {@code log}.
   */
  static Process start(Path folder) throws IOException {
    Path conf = Files.createDirectories(folder.resolve("conf"));
    Files.writeString(conf.resolve("hive-site.xml"), "<configuration/>");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.add("-Dpropolis.home=" + folder);
    command.add("-Dpropolis.sandbox.dir=" + EmbeddedHive.directory());
    command.addAll(
        List.of("-cp", classpathWithoutPlugin(), StockPlans.class.getName(), folder.toString()));
    return new ProcessBuilder(command)
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("log").toFile())
        .start();
  }

  private static String classpathWithoutPlugin() {
    URL hook = StockPlans.class.getClassLoader().getResource(HOOK);
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(entry -> !entry.isEmpty())
        .filter(entry -> !hook.toString().contains(Path.of(entry).toUri().getRawPath()))
        .collect(Collectors.joining(File.pathSeparator));
  }

  public static void main(String[] args) {
    PrintWriter log = new PrintWriter(System.err, true);
    int exitCode = 1;
    try {
      savePlans(Path.of(args[0]), log);
      exitCode = 0;
    } catch (IOException | RuntimeException e) {
      e.printStackTrace(log);
    } finally {
      System.exit(exitCode);
    }
  }

  private static void savePlans(Path folder, PrintWriter log) throws IOException {
    if (StockPlans.class.getClassLoader().getResource(HOOK) != null) {
      throw new IllegalStateException("Propolis is still on the classpath");
    }
    try (EmbeddedSession session = EmbeddedHive.get().openSession()) {
      Tpcds.use(session, Variant.EMPTY_SCALE_1, log);
      for (Map.Entry<String, String> query : Queries.all().entrySet()) {
        Files.writeString(
            folder.resolve(query.getKey()), session.explainCbo(query.getValue()).text());
      }
    }
  }
}
