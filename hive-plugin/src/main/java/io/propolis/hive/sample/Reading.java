package io.propolis.hive.sample;

import io.propolis.engine.settings.SampleLimits;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hive.com.google.common.cache.Cache;
import org.apache.hive.com.google.common.cache.CacheBuilder;
import org.apache.hive.com.google.common.hash.Hasher;
import org.apache.hive.com.google.common.hash.Hashing;

/**
 * One statement's budget, and its way to what the server has read before. What comes from the cache
 * is paid for as if it were read, so that a plan does not depend on what ran earlier.
 */
final class Reading {
  /** A value that can say roughly how much memory it takes. */
  interface Weighed {
    long bytes();
  }

  /** Reads something, and pays for each part beforehand. */
  interface Read<T> {
    T within(Allowance bytes) throws Exception;
  }

  private static final class Entry {
    final Weighed value;
    final long cost;

    Entry(Weighed value, long cost) {
      this.value = value;
      this.cost = cost;
    }
  }

  private static final long MEGABYTE = 1 << 20;
  private static final int ENTRY_BYTES = 500;
  private static final int MOST_LISTED_FILES = 100_000;
  private static final int MOST_LISTED_FOLDERS = 256;

  /** The nodes of the expressions that are run on samples. */
  private static final int MOST_NODES = 5000;

  /** Keys are digests, which hold the user and each file's length and time. */
  private static final Cache<String, Entry> CACHE =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .expireAfterAccess(1, TimeUnit.DAYS)
          .maximumWeight(Math.min(256 * MEGABYTE, Runtime.getRuntime().maxMemory() / 16))
          .weigher((String key, Entry entry) -> Math.toIntExact(ENTRY_BYTES + entry.value.bytes()))
          .build();

  final HiveConf conf;
  final Worker worker;
  final Allowance files;
  final Allowance listedFiles = new Allowance("listed files", MOST_LISTED_FILES);
  final Allowance listedFolders = new Allowance("listed folders", MOST_LISTED_FOLDERS);
  final Allowance nodes = new Allowance("expressions", MOST_NODES);
  private final Allowance bytes;
  private final String user;
  private final Map<String, Weighed> had = new HashMap<>();
  private final Map<String, Unavailable> missed = new HashMap<>();

  Reading(HiveConf conf, SampleLimits limits, UserGroupInformation user) {
    this.conf = conf;
    this.user = user.getUserName();
    worker = new Worker(user, limits.seconds);
    files = new Allowance("files", limits.files);
    bytes = new Allowance("megabytes", limits.megabytes * MEGABYTE);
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
    return had.containsKey(key) || missed.containsKey(key);
  }

  /** Prepares a read on this thread only if its result is not at hand. */
  interface Preparation<T> {
    Read<T> prepare() throws Unavailable;
  }

  <T extends Weighed> T get(Class<T> type, String key, String resource, Preparation<T> read)
      throws Unavailable {
    Unavailable earlier = missed.get(key);
    if (earlier != null) {
      throw earlier;
    }
    try {
      if (!had.containsKey(key)) {
        Entry entry = CACHE.getIfPresent(key);
        if (entry == null) {
          entry = load(key, resource, read.prepare());
        } else {
          bytes.spend(entry.cost);
        }
        had.put(key, entry.value);
      }
      return Objects.requireNonNull(type.cast(had.get(key)));
    } catch (Unavailable e) {
      missed.put(key, e);
      throw e;
    }
  }

  private Entry load(String key, String resource, Read<? extends Weighed> read) throws Unavailable {
    Allowance rest = bytes.rest();
    try {
      return worker.run(
          resource,
          () -> {
            Entry entry = new Entry(read.within(rest), rest.spent());
            CACHE.put(key, entry);
            return entry;
          });
    } finally {
      bytes.spend(rest.spent());
    }
  }
}
