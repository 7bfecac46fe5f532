package io.propolis.sandbox.hive;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * Where this JVM's Hive writes. Folders and logs are named for the process, so that several can run
 * at once.
 */
record Workspace(Path scratch, Path log) {
  private static final int LOGS_KEPT = 20;

  static Workspace create(Path root) throws IOException {
    Path runs = Files.createDirectories(root.resolve("runs"));
    Path logs = Files.createDirectories(root.resolve("logs"));
    removeAbandoned(runs);
    removeOldLogs(logs);
    long pid = ProcessHandle.current().pid();
    Workspace workspace =
        new Workspace(runs.resolve(Long.toString(pid)), logs.resolve("hive-" + pid + ".log"));
    workspace.removeScratch();
    Files.createDirectories(workspace.scratch());
    Files.deleteIfExists(workspace.log());
    return workspace;
  }

  void removeScratch() {
    FileUtils.deleteQuietly(scratch.toFile());
  }

  /** A JVM that was killed could not clean up after itself. */
  private static void removeAbandoned(Path runs) throws IOException {
    for (File run : list(runs)) {
      String name = run.getName();
      if (name.matches("\\d{1,18}") && ProcessHandle.of(Long.parseLong(name)).isEmpty()) {
        FileUtils.deleteQuietly(run);
      }
    }
  }

  private static void removeOldLogs(Path logs) throws IOException {
    list(logs).stream()
        .filter(log -> log.getName().matches("hive-\\d+\\.log"))
        .sorted(Comparator.comparingLong(File::lastModified).reversed())
        .skip(LOGS_KEPT)
        .forEach(FileUtils::deleteQuietly);
  }

  private static List<File> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(Path::toFile).toList();
    }
  }
}
