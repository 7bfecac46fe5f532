package io.propolis.cli.tpcds;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.propolis.sandbox.hive.EmbeddedHive;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.apache.thrift.TException;

/**
 * The folder that keeps generated data and its statistics between runs. Any number of runs can read
 * it at once, since each has a metastore of its own.
 */
record DataFolder(Path root) {
  private static final String VARIABLE = "PROPOLIS_TPCDS";

  /** Makes a file or a folder at the path it is given. */
  interface Maker {
    void make(Path path) throws IOException, TException;
  }

  static DataFolder fromEnvironment(ScaleFactor scale) {
    String chosen = System.getenv().getOrDefault(VARIABLE, "");
    return new DataFolder(
        scale.folder(
            chosen.isBlank()
                ? EmbeddedHive.directory().resolve("tpcds")
                : Path.of(chosen).toAbsolutePath().normalize()));
  }

  /** Makes an entry unless it exists: by one process only, and completely or not at all. */
  Path once(String name, Maker maker) throws IOException, TException {
    Path entry = root.resolve(name);
    if (Files.exists(entry)) {
      return entry;
    }
    Files.createDirectories(root);
    try (FileChannel lock = FileChannel.open(root.resolve(name + ".lock"), CREATE, WRITE)) {
      lock.lock();
      if (!Files.exists(entry)) {
        Path partial = root.resolve(name + ".partial");
        FileUtils.deleteQuietly(partial.toFile());
        maker.make(partial);
        Files.move(partial, entry, ATOMIC_MOVE);
      }
    }
    return entry;
  }
}
