package io.propolis.hive.statement;

import io.propolis.exec.column.Lane;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.ByteBuffer;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * The small jar that tasks get: the package {@code io.propolis.exec}, cut from wherever the server
 * has loaded it. Tez takes two files of one name for the same, so the name has a hash of the
 * content.
 */
final class OperatorJar {
  private static final String PACKAGE = "io/propolis/exec";
  private static final String PREFIX = "propolis-exec-";

  /** Hive uploads the files in this list to the Tez session, once for each. */
  private static final String JARS = "tmpjars";

  private static @Nullable Path written;

  private OperatorJar() {}

  /** Adds it to the jars of one statement. */
  static void shipWith(Configuration conf) {
    withdrawFrom(conf);
    List<String> jars = new ArrayList<>(conf.getStringCollection(JARS));
    jars.add(new org.apache.hadoop.fs.Path(path().toUri()).toString());
    conf.set(JARS, String.join(",", jars));
  }

  static void withdrawFrom(Configuration conf) {
    List<String> jars = new ArrayList<>(conf.getStringCollection(JARS));
    if (jars.removeIf(jar -> jar.contains("/" + PREFIX))) {
      conf.set(JARS, String.join(",", jars));
    }
  }

  /** Returns whether a failure is about this jar, which then could not be shipped. */
  static boolean isNamedIn(Throwable failure) {
    return ExceptionUtils.getThrowableList(failure).stream()
        .anyMatch(cause -> String.valueOf(cause.getMessage()).contains(PREFIX));
  }

  /** Writes it again if something has cleaned the temporary directory. */
  private static synchronized Path path() {
    try {
      if (written == null || !Files.exists(written)) {
        byte[] content = content();
        Path directory = Files.createTempDirectory(PREFIX);
        directory.toFile().deleteOnExit();
        byte[] digest = MessageDigest.getInstance("SHA-256").digest(content);
        String hash = Long.toHexString(ByteBuffer.wrap(digest).getLong());
        written = Files.write(directory.resolve(PREFIX + hash + ".jar"), content);
        written.toFile().deleteOnExit();
      }
      return written;
    } catch (IOException | URISyntaxException | NoSuchAlgorithmException e) {
      throw new IllegalStateException("cannot write the jar of the operators", e);
    }
  }

  private static byte[] content() throws IOException, URISyntaxException {
    Path source = Paths.get(Lane.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    if (Files.isDirectory(source)) {
      return zip(source);
    }
    try (FileSystem jar = FileSystems.newFileSystem(source, (ClassLoader) null)) {
      return zip(jar.getPath("/"));
    }
  }

  /** Equal classes give equal bytes. */
  private static byte[] zip(Path root) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes);
        Stream<Path> files = Files.walk(root.resolve(PACKAGE))) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toArray(Path[]::new)) {
        ZipEntry entry = new ZipEntry(root.relativize(file).toString());
        entry.setTime(0);
        zip.putNextEntry(entry);
        Files.copy(file, zip);
      }
    }
    return bytes.toByteArray();
  }
}
