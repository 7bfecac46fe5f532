package io.propolis.hive.sample;

import io.propolis.api.Estimate;
import io.propolis.engine.settings.SampleLimits;
import io.propolis.hive.stats.Extent;
import io.propolis.hive.stats.Sampler;
import io.propolis.hive.stats.Survey;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.io.AcidUtils;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hive.com.google.common.collect.ImmutableList;
import org.jspecify.annotations.Nullable;

/** Decides which of a statement's tables are worth a look, and lists their files. */
public final class FileSampler implements Sampler {
  /** A statement whose tables are all smaller, by either measure, is quick with any plan. */
  private static final double FEWEST_BYTES = 32 << 10;

  private static final double FEWEST_ROWS = 50_000;

  private static final List<Decorator> DECORATORS =
      ImmutableList.copyOf(ServiceLoader.load(Decorator.class, FileSampler.class.getClassLoader()));

  private final Reading reading;
  private final SessionState session;
  private final BiConsumer<String, String> report;
  private final Map<String, Folder> folders = new HashMap<>();
  private final Map<String, Note> notes = new HashMap<>();
  private final Map<String, Rights> rights = new HashMap<>();
  private final Map<Object, Optional<Inventory>> inventories = new HashMap<>();
  private final IdentityHashMap<Inventory, Survey> surveys = new IdentityHashMap<>();
  private boolean large;

  private FileSampler(Reading reading, SessionState session, BiConsumer<String, String> report) {
    this.reading = reading;
    this.session = session;
    this.report = report;
  }

  /** Takes what hears, for each table, all that has been estimated of it so far. */
  public static Sampler create(
      HiveConf conf, SampleLimits limits, BiConsumer<String, String> report) {
    SessionState session = SessionState.get();
    if (session == null) {
      return NONE;
    }
    try {
      Sampler sampler =
          new FileSampler(
              new Reading(conf, limits, UserGroupInformation.getCurrentUser()), session, report);
      for (Decorator decorator : DECORATORS) {
        sampler = decorator.around(sampler, conf);
      }
      return sampler;
    } catch (IOException noUser) {
      return NONE;
    }
  }

  /** Returns how long the statements of this JVM have waited for listings and samples. */
  public static Duration timeWaited() {
    return Duration.ofNanos(Worker.WAITED.sum());
  }

  @Override
  public Optional<Survey> survey(Extent extent, Supplier<List<Extent>> statement) {
    Optional<Inventory> found = inventory(extent).filter(it -> !it.files.isEmpty());
    if (!found.isPresent()) {
      return Optional.empty();
    }
    large = large || isLarge(extent) || statement.get().stream().anyMatch(this::isLarge);
    return found
        .filter(unused -> large)
        .map(
            it ->
                surveys.computeIfAbsent(
                    it,
                    unused ->
                        new FileSurvey(extent, it, reading, rightsOn(extent), noteOn(extent))));
  }

  private boolean isLarge(Extent extent) {
    Estimate rows = extent.countedRows();
    return inventory(extent)
        .filter(it -> it.bytes().value() >= FEWEST_BYTES)
        .filter(it -> !(rows.isReal() && rows.value() < FEWEST_ROWS && it.agreesWithMetastore()))
        .isPresent();
  }

  /** Hive's two optimizers each have their own lists of the same partitions. */
  private Optional<Inventory> inventory(Extent extent) {
    Optional<Inventory> known = inventories.get(extent);
    if (known == null) {
      List<String> names =
          extent.parts.stream().map(part -> part.name).collect(Collectors.toList());
      known =
          inventories.computeIfAbsent(Arrays.asList(extent.name(), names), unused -> take(extent));
      inventories.put(extent, known);
    }
    return known;
  }

  private Optional<Inventory> take(Extent extent) {
    boolean transactional = AcidUtils.isTransactionalTable(extent.table);
    try {
      return Optional.of(
          new Inventory(extent, part -> list(part.storage.getLocation(), transactional)));
    } catch (Unavailable e) {
      noteOn(extent).missed(e);
      return Optional.empty();
    }
  }

  private Folder list(@Nullable String location, boolean transactional) throws Unavailable {
    if (location == null) {
      throw new Unavailable("it has no location");
    }
    Folder folder = folders.get(location);
    if (folder == null) {
      Path path = new Path(location);
      reading.listedFolders.spend(1);
      Allowance entries = reading.listedFiles.rest();
      try {
        folder =
            reading.worker.run(
                fileSystemOf(path), () -> Folder.list(path, transactional, reading.conf, entries));
      } finally {
        reading.listedFiles.spend(entries.spent());
      }
      folders.put(location, folder);
    }
    return folder;
  }

  /** Leaves out the user and password that an address may hold. */
  static String fileSystemOf(Path path) {
    URI address = path.toUri();
    return "the file system "
        + address.getScheme()
        + ":"
        + (address.getHost() == null ? "" : "//" + address.getHost());
  }

  private Rights rightsOn(Extent extent) {
    return rights.computeIfAbsent(
        extent.name(), unused -> new Rights(extent.table, reading.conf, session));
  }

  private Note noteOn(Extent extent) {
    return notes.computeIfAbsent(
        extent.name(), name -> new Note(text -> report.accept(name, text)));
  }
}
