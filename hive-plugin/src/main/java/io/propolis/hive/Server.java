package io.propolis.hive;

import io.propolis.api.Registry;
import io.propolis.engine.settings.Catalog;
import io.propolis.engine.settings.Settings;
import java.net.URL;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hive.common.util.HiveVersionInfo;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What all sessions share: the rules, loaded at the first statement and never changed. */
final class Server {
  private static final Logger LOG = LoggerFactory.getLogger("io.propolis");
  private static final Catalog CATALOG = load();

  private Server() {}

  static Catalog catalog() {
    return CATALOG;
  }

  private static Catalog load() {
    ClassLoader loader = Server.class.getClassLoader();
    // Read afresh from the server's files, because any HiveConf at hand has been through a
    // session's SET.
    Configuration conf = new Configuration(false);
    Stream.of(HiveConf.getHiveSiteLocation(), HiveConf.getHiveServer2SiteLocation())
        .filter(Objects::nonNull)
        .forEachOrdered((URL file) -> conf.addResource(file));
    Catalog catalog = new Catalog(Registry.load(loader), conf, loader);
    Settings settings = new Settings(conf, catalog);
    LOG.info(
        "Propolis {} is active on Hive {} and Java {}, mode {}, with passes: {}",
        Server.class.getPackage().getImplementationVersion(),
        HiveVersionInfo.getVersion(),
        System.getProperty("java.version"),
        settings.mode(),
        settings.passes().stream()
            .map(pass -> pass.name() + " (" + pass.place() + ")")
            .collect(Collectors.joining(", ")));
    return catalog;
  }
}
