package io.propolis.hive.statement;

import io.propolis.api.Registry;
import io.propolis.engine.catalog.Catalog;
import io.propolis.engine.catalog.Entry;
import io.propolis.engine.settings.ControlFile;
import io.propolis.engine.settings.ServerSettings;
import io.propolis.engine.settings.Setting;
import io.propolis.engine.settings.Settings;
import io.propolis.engine.settings.StartupOptions;
import io.propolis.weave.Installer;
import io.propolis.weave.Linkage;
import io.propolis.weave.Woven;
import java.net.URI;
import java.net.URL;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hive.common.util.HiveVersionInfo;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What all sessions share: the rules, loaded at the first statement and never changed; the control
 * file; and the memory of fallbacks. Loading must not throw, or this class would fail every later
 * statement too.
 */
public final class Server {
  private static final Logger LOG = LoggerFactory.getLogger("io.propolis");
  private static final List<URL> FILES =
      Stream.of(HiveConf.getHiveSiteLocation(), HiveConf.getHiveServer2SiteLocation())
          .filter(Objects::nonNull)
          .collect(Collectors.toList());
  private static final ServerSettings SETTINGS = load(FILES, ServerOptions.fix());
  private static final Optional<ControlFile> CONTROL_FILE = openControlFile(FILES, SETTINGS);
  private static final Fallbacks FALLBACKS = new Fallbacks();

  private Server() {}

  public static ServerSettings settings() {
    return SETTINGS;
  }

  /** Returns what the control file says now. */
  static Map<String, String> controlFile() {
    return CONTROL_FILE.map(ControlFile::entries).orElse(Collections.emptyMap());
  }

  static Fallbacks fallbacks() {
    return FALLBACKS;
  }

  /** Also writes the log's first line, whose mode may come from that file. */
  static Optional<ControlFile> openControlFile(List<URL> files, ServerSettings server) {
    Optional<Path> found;
    try {
      found = controlPath(files, server);
    } catch (RuntimeException | Error e) {
      announce(Optional.empty(), server);
      LOG.warn("Propolis cannot follow its control file", e);
      return Optional.empty();
    }
    announce(found, server);
    if (!found.isPresent()) {
      LOG.info("Propolis has no control file; propolis.control.file can name one");
      return Optional.empty();
    }
    Path path = found.get();
    LOG.info("Propolis follows the control file {}", path);
    try {
      return Optional.of(
          new ControlFile(
              path,
              System::nanoTime,
              (entries, problems) -> announce(path, entries, problems, server)));
    } catch (RuntimeException | Error e) {
      LOG.warn("Propolis cannot follow its control file", e);
      return Optional.empty();
    }
  }

  /** The file lies beside {@code hive-site.xml}, unless the server's settings name another. */
  private static Optional<Path> controlPath(List<URL> files, ServerSettings server) {
    Optional<Path> folder =
        files.stream()
            .filter(file -> file.getProtocol().equals("file"))
            .findFirst()
            .map(file -> Paths.get(URI.create(file.toString())).getParent());
    if (!folder.isPresent() && !server.controlFile().isPresent()) {
      return Optional.empty();
    }
    String name = server.controlFile().orElse(Setting.CONTROL_FILE.defaultValue);
    if (name.contains(":/")) {
      throw new InvalidPathException(name, "propolis.control.file takes a local path, not a URL");
    }
    return Optional.of(folder.orElse(Paths.get("")).resolve(name).toAbsolutePath());
  }

  /** Reads the server's files afresh, because any HiveConf at hand has been through a SET. */
  static ServerSettings load(List<URL> files, StartupOptions options) {
    ClassLoader loader = Server.class.getClassLoader();
    Configuration conf = new Configuration(false);
    for (URL file : files) {
      conf = withFile(conf, file);
    }
    return new ServerSettings(catalogOf(loader), conf, options, loader);
  }

  /** Checks each registered rule against this Hive, as the installer has checked the woven ones. */
  private static Catalog catalogOf(ClassLoader loader) {
    Registry registry = Registry.load(loader);
    Map<String, String> obstacles = new HashMap<>();
    Installer.leftOut().forEach((patch, why) -> obstacles.put(patch.getSimpleName(), why));
    Linkage linkage = new Linkage(loader, Collections.emptySet());
    for (Entry entry : new Catalog(registry, Collections.emptySet()).distinct()) {
      try {
        linkage.obstacle(entry.rule().getClass()).ifPresent(it -> obstacles.put(entry.name(), it));
      } catch (RuntimeException e) {
        obstacles.put(entry.name(), e.toString());
      }
    }
    List<Entry> woven =
        Installer.installed().values().stream()
            .filter(Woven.class::isInstance)
            .map(patch -> ((Woven) patch).entry())
            .collect(Collectors.toList());
    return new Catalog(registry, woven, obstacles);
  }

  private static Configuration withFile(Configuration conf, URL file) {
    try {
      Configuration extended = new Configuration(conf);
      // Under doAs this thread is a proxy user's, for whom Hadoop by default refuses XInclude.
      // The file is the administrator's.
      extended.addResource(file, /* restrictedParser= */ false);
      // The first use parses it.
      extended.size();
      return extended;
    } catch (RuntimeException | Error e) {
      LOG.warn(
          "Propolis cannot read {}, so it loads no rule classes that are named there", file, e);
      return conf;
    }
  }

  private static void announce(
      Path file, Map<String, String> entries, List<String> problems, ServerSettings server) {
    LOG.info("Propolis now takes from {}: {}", file, entries);
    problems.forEach(problem -> LOG.warn("Propolis, {}: {}", file, problem));
    try {
      LOG.info("Propolis is now in mode {}", Settings.inForce(entries, server).mode());
      Settings.problemsOf(entries, server).forEach(problem -> LOG.warn("Propolis: {}", problem));
    } catch (RuntimeException e) {
      LOG.warn("Propolis cannot check the settings of {}", file, e);
    }
  }

  private static void announce(Optional<Path> controlFile, ServerSettings server) {
    try {
      Map<String, String> entries =
          controlFile
              .map(path -> new ControlFile(path, System::nanoTime, (all, problems) -> {}).entries())
              .orElse(Collections.emptyMap());
      announce(Settings.inForce(entries, server));
    } catch (RuntimeException | Error e) {
      LOG.warn("Propolis is active, but cannot list the server's settings", e);
    }
  }

  private static void announce(Settings settings) {
    LOG.info(
        "Propolis {} is active on Hive {} and Java {}, mode {}, with passes: {}",
        Server.class.getPackage().getImplementationVersion(),
        HiveVersionInfo.getVersion(),
        System.getProperty("java.version"),
        settings.mode(),
        settings.passes().stream()
            .map(pass -> pass.name() + " (" + pass.place() + ")")
            .collect(Collectors.joining(", ")));
  }
}
