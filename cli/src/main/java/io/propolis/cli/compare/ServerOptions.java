package io.propolis.cli.compare;

import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.hive.JdbcSession;
import io.propolis.sandbox.io.InputException;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name a HiveServer2, and the way to it. */
final class ServerOptions {
  private static final String SCHEME = "jdbc:hive2://";

  @Option(
      names = "--url",
      paramLabel = "JDBC",
      description = "Compares on this HiveServer2, such as jdbc:hive2://host:10000/sales.")
  private @Nullable String url;

  @Option(names = "--user", paramLabel = "NAME", description = "The user on the server.")
  private @Nullable String user;

  @Option(
      names = "--password",
      paramLabel = "TEXT",
      description = "Better given as PROPOLIS_PASSWORD, since others can see a command line.")
  private String password = System.getenv().getOrDefault("PROPOLIS_PASSWORD", "");

  private @Nullable Driver driver;

  boolean isGiven() {
    return url != null;
  }

  String password() {
    return password;
  }

  /** The hosts alone: the rest of a URL may hold credentials. */
  String describe() {
    return "HiveServer2 at " + address().substring(SCHEME.length()).replaceFirst("[/;?#].*", "");
  }

  HiveSession connect() throws IOException {
    Properties credentials = new Properties();
    if (user != null) {
      credentials.setProperty("user", user);
    }
    if (!password.isEmpty()) {
      credentials.setProperty("password", password);
    }
    try {
      return new JdbcSession(driver().connect(address(), credentials));
    } catch (SQLException | IllegalArgumentException e) {
      throw new InputException("Cannot connect to " + describe() + ": " + e.getMessage(), e);
    }
  }

  private Driver driver() throws IOException {
    if (driver == null) {
      driver = loadDriver();
    }
    return driver;
  }

  private String address() {
    String address = String.valueOf(url).strip();
    // Without a host, the driver would try to start a server of its own.
    if (!address.matches(SCHEME + "[^/;?#].*")) {
      throw new InputException("--url must look like " + SCHEME + "host:10000/database");
    }
    return address;
  }

  /**
   * Hive's standalone driver holds its own copies of Hive and Hadoop classes, so it gets a class
   * loader of its own. The jar lies in {@code jdbc/}, beside this module's.
   */
  private static Driver loadDriver() throws IOException {
    URL module = ServerOptions.class.getProtectionDomain().getCodeSource().getLocation();
    Path jar = Path.of(URI.create(module.toString())).resolveSibling("jdbc/hive-jdbc.jar");
    URL[] jars = {jar.toUri().toURL(), jar.resolveSibling("slf4j-nop.jar").toUri().toURL()};
    ClassLoader loader = new URLClassLoader(jars, ClassLoader.getPlatformClassLoader());
    Thread.currentThread().setContextClassLoader(loader);
    try {
      return loader
          .loadClass("org.apache.hive.jdbc.HiveDriver")
          .asSubclass(Driver.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IOException("Cannot load Hive's JDBC driver from " + jar, e);
    }
  }
}
