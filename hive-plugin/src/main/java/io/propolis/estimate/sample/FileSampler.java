package io.propolis.estimate.sample;

import io.propolis.api.Estimate;
import io.propolis.engine.settings.SampleLimits;
import io.propolis.estimate.metastore.Listing;
import io.propolis.estimate.metastore.PartitionSet;
import io.propolis.estimate.metastore.Sampler;
import io.propolis.estimate.metastore.TableSample;
import io.propolis.estimate.model.Effort;
import io.propolis.estimate.model.TableBounds;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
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
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hive.com.google.common.collect.ImmutableList;

/** Decides which of a statement's tables are worth a look, and keeps what it finds of each. */
public final class FileSampler implements Sampler {
  /** A statement whose tables are all smaller, by either measure, is quick with any plan. */
  private static final double MIN_BYTES = 32 << 10;

  private static final double MIN_ROWS = 50_000;

  /** With this share of a statement's rows, a hot value in a table can change what is broadcast. */
  private static final double MAIN_SHARE = 0.1;

  private static final List<Decorator> DECORATORS =
      ImmutableList.copyOf(ServiceLoader.load(Decorator.class, FileSampler.class.getClassLoader()));

  private final ReadBudget reading;
  private final int minRows;
  private final SessionState session;
  private final BiConsumer<String, String> report;
  private final Lister lister;
  private final Map<String, Note> notes = new HashMap<>();
  private final Map<String, Rights> rights = new HashMap<>();
  private final Map<Object, Optional<Inventory>> inventories = new HashMap<>();
  private final IdentityHashMap<Inventory, TableSample> tableSamples = new IdentityHashMap<>();
  private final Map<Object, Optional<Listing>> wholeListings = new HashMap<>();
  private Sampler sampleFactory = this::sampleFiles;
  private boolean large;

  private FileSampler(
      ReadBudget reading, int minRows, SessionState session, BiConsumer<String, String> report) {
    this.reading = reading;
    this.minRows = minRows;
    this.session = session;
    this.report = report;
    lister = new Lister(reading);
  }

  /** Takes what hears, for each table, all that has been estimated of it so far. */
  public static Sampler create(
      HiveConf conf, SampleLimits limits, BiConsumer<String, String> report) {
    SessionState session = SessionState.get();
    if (session == null) {
      return NONE;
    }
    try {
      FileSampler sampler =
          new FileSampler(
              new ReadBudget(conf, limits, UserGroupInformation.getCurrentUser()),
              limits.minRows,
              session,
              report);
      for (Decorator decorator : DECORATORS) {
        sampler.sampleFactory = decorator.around(sampler.sampleFactory, conf);
      }
      return sampler;
    } catch (IOException noUser) {
      return NONE;
    }
  }

  @Override
  public Optional<TableSample> tableSample(
      PartitionSet partitionSet, Supplier<List<PartitionSet>> statement) {
    return sampleFactory.tableSample(partitionSet, statement);
  }

  @Override
  public long nanosSpent() {
    return reading.worker.nanosSpent();
  }

  @Override
  public boolean hasMissedDeadline() {
    return reading.worker.isLate();
  }

  private Optional<TableSample> sampleFiles(
      PartitionSet partitionSet, Supplier<List<PartitionSet>> statement) {
    Optional<Inventory> found = inventory(partitionSet).filter(it -> !it.files.isEmpty());
    if (!found.isPresent()) {
      return Optional.empty();
    }
    large = large || isLarge(partitionSet) || statement.get().stream().anyMatch(this::isLarge);
    return found
        .filter(unused -> large)
        .map(
            it ->
                tableSamples.computeIfAbsent(
                    it,
                    unused ->
                        new FileSample(
                            it,
                            reading,
                            rightsOn(partitionSet),
                            noteOn(partitionSet),
                            effortOn(partitionSet, statement))));
  }

  /** Each column's sample takes about as long as a scan of a million rows. */
  private Effort effortOn(PartitionSet table, Supplier<List<PartitionSet>> statement) {
    if (!table.isAnalyzed()) {
      return Effort.ALL;
    }
    Estimate rows =
        statement.get().stream()
            .map(PartitionSet::countedRows)
            .reduce(Estimate.real(0), Estimate::plus);
    if (!rows.isReal() || rows.value() >= minRows) {
      return Effort.ALL;
    }
    return table.countedRows().per(rows).value() >= MAIN_SHARE ? Effort.SKEW : Effort.GAPS;
  }

  private boolean isLarge(PartitionSet partitionSet) {
    Estimate rows = partitionSet.countedRows();
    return inventory(partitionSet)
        .filter(it -> it.bytes().value() >= MIN_BYTES)
        .filter(it -> !(rows.isReal() && rows.value() < MIN_ROWS && it.agreesWithMetastore()))
        .isPresent();
  }

  @Override
  public Optional<Listing> listAll(PartitionSet partitionSet) {
    return wholeListings.computeIfAbsent(identityOf(partitionSet), unused -> takeAll(partitionSet));
  }

  private Optional<Listing> takeAll(PartitionSet partitionSet) {
    try {
      Inventory all = new Inventory(partitionSet, lister, true);
      TableBounds bounds =
          all.files.isEmpty()
              ? TableBounds.ofRows(0)
              : new FileBounds(all, reading, rightsOn(partitionSet));
      return Optional.of(new Listing(all.hasCountedSizes, bounds)).filter(unused -> all.complete);
    } catch (Unavailable e) {
      return Optional.empty();
    }
  }

  /** Looks at the oldest files too, since those were written before a change of type. */
  @Override
  public boolean isRetyped(PartitionSet partitionSet, String column) {
    Inventory inventory = inventory(partitionSet).filter(it -> !it.files.isEmpty()).orElse(null);
    if (inventory == null) {
      return false;
    }
    List<Inventory.DataFile> byAge = new ArrayList<>(inventory.files);
    byAge.sort(Comparator.comparingLong(file -> file.status.getModificationTime()));
    try {
      TableFiles files = new TableFiles(inventory, reading, rightsOn(partitionSet));
      int position = files.column(column);
      for (List<Inventory.DataFile> some : Arrays.asList(byAge.subList(0, 1), inventory.files)) {
        if (files
            .summaries(WeightedPick.pick(some, Inventory.DataFile::bytes, FileSample.MAX_FILES))
            .stream()
            .anyMatch(summary -> summary.retyped.get(position))) {
          return true;
        }
      }
      return false;
    } catch (Unavailable e) {
      return false;
    }
  }

  /** Hive's two optimizers each have their own lists of the same partitions. */
  private static Object identityOf(PartitionSet partitionSet) {
    return Arrays.asList(
        partitionSet.name(),
        partitionSet.parts.stream().map(part -> part.name).collect(Collectors.toList()));
  }

  private Optional<Inventory> inventory(PartitionSet partitionSet) {
    Optional<Inventory> known = inventories.get(partitionSet);
    if (known == null) {
      known = inventories.computeIfAbsent(identityOf(partitionSet), unused -> take(partitionSet));
      inventories.put(partitionSet, known);
    }
    return known;
  }

  private Optional<Inventory> take(PartitionSet partitionSet) {
    try {
      return Optional.of(new Inventory(partitionSet, lister, false));
    } catch (Unavailable e) {
      noteOn(partitionSet).missed(e);
      return Optional.empty();
    }
  }

  /** Leaves out the user and password that an address may hold. */
  static String fileSystemOf(Path path) {
    URI address = path.toUri();
    return "the file system "
        + address.getScheme()
        + ":"
        + (address.getHost() == null ? "" : "//" + address.getHost());
  }

  private Rights rightsOn(PartitionSet partitionSet) {
    return rights.computeIfAbsent(
        partitionSet.name(),
        unused -> new Rights(partitionSet, reading.conf, session, reading.worker));
  }

  private Note noteOn(PartitionSet partitionSet) {
    return notes.computeIfAbsent(
        partitionSet.name(), name -> new Note(text -> report.accept(name, text)));
  }
}
