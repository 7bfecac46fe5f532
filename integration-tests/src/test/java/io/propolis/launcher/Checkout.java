package io.propolis.launcher;

import java.io.File;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** The project's built files, for tests that start JVMs of their own. */
public final class Checkout {
  public static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  public static final Path PLUGIN = ROOT.resolve("hive-plugin/target/propolis.jar");

  private Checkout() {}

  /** The launcher, told not to build: Maven is running, and has. */
  public static ProcessBuilder propolis(String... arguments) {
    ProcessBuilder launcher = new ProcessBuilder(ROOT.resolve("propolis").toString());
    launcher.command().addAll(List.of(arguments));
    launcher.environment().put("PROPOLIS_NO_BUILD", "1");
    return launcher;
  }

  /** A class loader that sees one version of Hive and the JDK, and nothing else. */
  public static URLClassLoader hive(String version) throws IOException {
    Path list = ROOT.resolve("sandbox/runtimes/hive-" + version + "/target/classpath.txt");
    File[] jars =
        Arrays.stream(Files.readString(list).split(File.pathSeparator))
            .map(File::new)
            .toArray(File[]::new);
    return new URLClassLoader(FileUtils.toURLs(jars), ClassLoader.getPlatformClassLoader());
  }
}
