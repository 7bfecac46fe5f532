package io.propolis.hive;

import io.propolis.api.Registry;
import io.propolis.engine.settings.Catalog;
import io.propolis.engine.settings.Settings;
import io.propolis.engine.settings.StartupOptions;
import java.net.URL;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hive.common.util.HiveVersionInfo;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What all sessions share: the rules, loaded at the first statement and never changed. Loading must
 * not throw, or this class would fail every later statement too.
 */
final class Server {
  private static final Logger LOG = LoggerFactory.getLogger("io.propolis");
  private static final Catalog CATALOG =
      load(
          Stream.of(HiveConf.getHiveSiteLocation(), HiveConf.getHiveServer2SiteLocation())
              .filter(Objects::nonNull)
              .collect(Collectors.toList()),
          ServerOptions.fix());

  private Server() {}

  static Catalog catalog() {
    return CATALOG;
  }

  /** Reads the server's files afresh, because any HiveConf at hand has been through a SET. */
  static Catalog load(List<URL> files, StartupOptions options) {
    ClassLoader loader = Server.class.getClassLoader();
    Configuration conf = new Configuration(false);
    for (URL file : files) {
      conf = withFile(conf, file);
    }
    Catalog catalog = new Catalog(Registry.load(loader), conf, options, loader);
    try {
      announce(new Settings(conf, catalog));
    } catch (RuntimeException | Error e) {
      LOG.warn("Propolis is active, but cannot list the server's settings", e);
    }
    return catalog;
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
