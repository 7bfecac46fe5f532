package io.propolis.estimate.sample;

import io.propolis.engine.settings.SampleLimits;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hive.com.google.common.cache.Cache;
import org.apache.hive.com.google.common.cache.CacheBuilder;
import org.apache.hive.com.google.common.hash.Hasher;
import org.apache.hive.com.google.common.hash.Hashing;

/**
 * One statement's budget, and its way to what the server has read before. What comes from the cache
 * is paid for as if it were read, so that a plan does not depend on what ran earlier.
 */
final class ReadBudget {
  /** A value that can say roughly how much memory it takes. */
  interface Weighed {
    long bytes();
  }

  /** Reads something, and pays for each part beforehand. */
  interface Read<T> {
    T within(Meter meter) throws Exception;
  }

  /** What a read gave, or the refusal that it will always end in, and what it cost. */
  private static final class Entry {
    final Object outcome;
    final long cost;

    Entry(Object outcome, long cost) {
      this.outcome = outcome;
      this.cost = cost;
    }

    int bytes() {
      return Math.toIntExact(
          ENTRY_BYTES + (outcome instanceof Weighed ? ((Weighed) outcome).bytes() : 0));
    }
  }

  private static final long MEGABYTE = 1 << 20;
  private static final int ENTRY_BYTES = 500;

  /** The nodes of the expressions that are run on samples. */
  private static final int MAX_NODES = 5000;

  /**
   * Keys are digests, which hold the user and each file's length and time. No value refers to a
   * statement.
   */
  private static final Cache<String, Entry> CACHE =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .expireAfterAccess(1, TimeUnit.DAYS)
          .maximumWeight(Math.min(256 * MEGABYTE, Runtime.getRuntime().maxMemory() / 16))
          .weigher((String key, Entry entry) -> entry.bytes())
          .build();

  final HiveConf conf;
  final Worker worker;
  final Quota files;
  final Quota nodes = new Quota("expressions", MAX_NODES);
  private final Quota bytes;
  private final String user;
  private final boolean cached;
  private final Map<String, Object> outcomes = new HashMap<>();
  private final Map<Path, Boolean> readable = new HashMap<>();

  ReadBudget(HiveConf conf, SampleLimits limits, UserGroupInformation user) {
    this.conf = conf;
    cached = limits.cached;
    this.user = user.getUserName();
    worker = new Worker(user, limits.seconds);
    files = new Quota("files", limits.files);
    bytes = new Quota("megabytes", limits.megabytes * MEGABYTE);
  }

  /** Makes a key of some texts. */
  String key(Object... parts) {
    Hasher hasher = Hashing.sha256().newHasher().putUnencodedChars(user);
    for (Object part : parts) {
      String text = part.toString();
      hasher.putInt(text.length()).putUnencodedChars(text);
    }
    return hasher.hash().toString();
  }

  /** Returns whether this statement has asked for a key before. */
  boolean hasAsked(String key) {
    return outcomes.containsKey(key);
  }

  /**
   * Pays for the files that the statement has not met yet, and asks whether its user may read them.
   */
  void admit(List<Inventory.DataFile> some, String fileSystem, Configuration job)
      throws Unavailable {
    List<Path> paths =
        some.stream()
            .map(file -> file.status.getPath())
            .filter(path -> !readable.containsKey(path))
            .collect(Collectors.toList());
    if (!paths.isEmpty()) {
      files.spend(paths.size());
      readable.putAll(worker.run(fileSystem, () -> accessTo(paths, job)));
    }
  }

  private static Map<Path, Boolean> accessTo(List<Path> paths, Configuration job)
      throws IOException, Unavailable {
    Map<Path, Boolean> access = new HashMap<>();
    for (Path path : paths) {
      Worker.stopIfAbandoned();
      try {
        path.getFileSystem(job).access(path, FsAction.READ);
        access.put(path, true);
      } catch (AccessControlException e) {
        access.put(path, false);
      }
    }
    return access;
  }

  /**
   * Returns the file system's answer, which belongs in the file's key: once a permission is
   * withdrawn, the cache misses and opening the file fails. Only that is taken for a refusal, since
   * object stores make up their permissions.
   */
  boolean isReadable(Inventory.DataFile file) {
    return readable.getOrDefault(file.status.getPath(), false);
  }

  /** Prepares a read on this thread only if its result is not at hand. */
  interface Preparation<T> {
    Read<T> prepare() throws Unavailable;
  }

  <T extends Weighed> T get(Class<T> type, String key, String resource, Preparation<T> read)
      throws Unavailable {
    Object outcome = outcomes.get(key);
    if (outcome == null) {
      try {
        Entry entry = cached ? CACHE.getIfPresent(key) : null;
        if (entry == null) {
          entry = load(key, resource, read.prepare());
        } else {
          bytes.spend(entry.cost);
        }
        outcome = entry.outcome;
      } catch (Unavailable e) {
        outcome = e;
      }
      outcomes.put(key, outcome);
    }
    if (outcome instanceof Unavailable) {
      throw (Unavailable) outcome;
    }
    return type.cast(outcome);
  }

  private Entry load(String key, String resource, Read<? extends Weighed> read) throws Unavailable {
    Quota rest = bytes.rest();
    Object outcome;
    try {
      outcome = worker.run(resource, () -> read.within(new Meter(rest)));
    } catch (Unavailable e) {
      if (!e.isLasting()) {
        throw e;
      }
      outcome = e;
    } finally {
      bytes.spend(rest.spent());
    }
    Entry entry = new Entry(outcome, rest.spent());
    if (cached) {
      CACHE.put(key, entry);
    }
    return entry;
  }
}
