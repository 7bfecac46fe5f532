package io.propolis.exec.group;

import io.propolis.exec.column.Lane;
import io.propolis.exec.column.Lanes;
import io.propolis.exec.shuffle.Outbox;
import io.propolis.exec.shuffle.Partitioner;
import java.util.Collections;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Aggregates one stream before the shuffle, for as long as that pays. If too few rows find their
 * group, it sends rows as they are, and tries again later. It decides by counts alone, so each
 * attempt of a task sends the same chunks.
 */
final class PartialGroups {
  /** The rows between two judgements. */
  private static final int WINDOW = 1 << 15;

  /** The share of rows that must find their group once the table is full. */
  private static final double MIN_HIT_RATE = 0.4;

  /** A larger table misses the cache so often that it must already pay, and not just promise to. */
  private static final double MAX_HOPED_GROUPS = 1 << 20;

  private static final int FIRST_PAUSE = 16 * WINDOW;

  private final Streams streams;
  private final int stream;
  private final Groups groups;
  private final Outbox waiting;
  private final Partitioner partitioner;
  private final long maxBytes;
  private long windowRows;
  private long windowGroups;
  private long pause = FIRST_PAUSE;

  /** The rows that are still to be sent as they are. */
  private long bypassing;

  PartialGroups(Streams streams, int stream, Partitioner partitioner, long maxBytes)
      throws HiveException {
    this.streams = streams;
    this.stream = stream;
    this.partitioner = partitioner;
    this.maxBytes = maxBytes;
    groups = streams.newGroups(stream);
    Lane[] lanes = streams.all.get(stream).columns.newLanes();
    waiting = new Outbox(partitioner, Streams.tag(stream, false), lanes, hashed(lanes), maxBytes);
  }

  void add(Lane[] rows, int count) throws HiveException {
    if (bypassing > 0) {
      waiting.add(rows, count);
      bypassing -= count;
      if (bypassing <= 0) {
        waiting.flush();
      }
      return;
    }
    int before = groups.size();
    groups.add(rows, count, streams.feedsInOwnTable(stream));
    windowRows += count;
    windowGroups += groups.size() - before;
    long bytes = groups.bytes();
    if (windowRows >= WINDOW) {
      judge(bytes);
    }
    if (bytes > maxBytes || bypassing > 0) {
      flush();
    }
  }

  /** The chance that a row finds its group grows with the table, if keys come evenly. */
  private void judge(long bytes) {
    double hitRate = 1 - (double) windowGroups / (double) windowRows;
    double capacity =
        Math.min(MAX_HOPED_GROUPS, (double) maxBytes / (double) bytes * groups.size());
    double meanSize = Math.max(groups.size() / 2.0, groups.size() - windowGroups / 2.0);
    if (hitRate * Math.max(1, capacity / meanSize) < MIN_HIT_RATE) {
      bypassing = pause;
      pause *= 4;
    }
    windowRows = 0;
    windowGroups = 0;
  }

  /** Adds a group without giving its aggregates a row. */
  void touch(Lane[] keys) throws HiveException {
    groups.add(keys, 1, Collections.emptyMap());
  }

  void flush() throws HiveException {
    waiting.flush();
    Lane[] states = groups.states();
    partitioner.write(Streams.tag(stream, true), states, groups.size(), hashed(states));
    groups.clear();
  }

  /** Without keys there is one reducer, whose distinct values still come in small buckets. */
  private Lane[] hashed(Lane[] lanes) {
    boolean isSpread = streams.keyLanes == 0 && stream != Streams.PLAIN;
    return isSpread ? lanes : Lanes.pick(lanes, streams.routeLanes);
  }

  void close() throws HiveException {
    groups.close();
  }
}
