package io.propolis.exec.group;

import io.propolis.exec.column.Buffer;
import io.propolis.exec.column.Lane;
import io.propolis.exec.column.Lanes;
import io.propolis.exec.shuffle.Chunk;
import io.propolis.exec.shuffle.Partitioner;
import io.propolis.exec.shuffle.SpillFiles;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/**
 * The groups of one bucket. When they outgrow their memory, they are hashed into files with their
 * states, and the table starts again. Each file is then a bucket of its own, and may spill in turn.
 */
final class SpillingGroups {
  /** Takes groups that are complete. */
  interface Output {
    void accept(Groups groups) throws HiveException;
  }

  private static final int FILES = 32;

  /** By then a file has one group, unless hashes collide. */
  private static final int MAX_DEPTH = 24;

  private final Groups groups;
  private final int[] routeLanes;
  private final long maxBytes;
  private final @Nullable String directories;
  private final Lane[] decoded;

  /** The files of each level that is being read, and last those being written, if any. */
  private final Deque<Level> levels = new ArrayDeque<>();

  private @Nullable Level writing;
  private long spills;

  /** One round of spilling. */
  private final class Level {
    final SpillFiles files = new SpillFiles(directories);
    final Partitioner partitioner = new Partitioner(FILES, levels.size() + 1L, files);

    /** Files split by the route keys, which so stay together, until all rows agree in those. */
    final boolean byRoute =
        levels.isEmpty() || (levels.getLast().byRoute && levels.getLast().isMixed);

    boolean isMixed;
    private @Nullable Long firstRoute;

    void write() throws HiveException {
      Lane[] route = Lanes.pick(groups.keys(), routeLanes);
      long[] hash = new long[1];
      for (int group = 0; byRoute && !isMixed && group < groups.size(); group++) {
        Lanes.hash(route, group, 1, 0, hash);
        isMixed = firstRoute != null && firstRoute != hash[0];
        firstRoute = hash[0];
      }
      partitioner.write(0, groups.states(), groups.size(), byRoute ? route : groups.keys());
      groups.clear();
      spills++;
    }
  }

  SpillingGroups(Groups groups, int[] routeLanes, long maxBytes, @Nullable String directories)
      throws HiveException {
    this.groups = groups;
    this.routeLanes = routeLanes;
    this.maxBytes = maxBytes;
    this.directories = directories;
    decoded = Lanes.siblings(groups.states());
  }

  void add(Lane[] rows, int count, Map<Integer, int[]> feeds) throws HiveException {
    groups.add(rows, count, feeds);
    spillIfFull();
  }

  /** Takes a chunk of groups with their states, after its tag. */
  void merge(Buffer chunk) throws HiveException {
    groups.merge(decoded, Chunk.takeRows(chunk, decoded));
    spillIfFull();
  }

  private void spillIfFull() throws HiveException {
    if (groups.size() > 1 && groups.bytes() > maxBytes && levels.size() < MAX_DEPTH) {
      if (writing == null) {
        writing = new Level();
      }
      writing.write();
    }
  }

  /** Hands over all groups, in one table or in several, and is empty afterwards. */
  void drain(Output output) throws HiveException {
    Level level = writing;
    if (level == null) {
      if (groups.size() > 0) {
        output.accept(groups);
      }
      groups.clear();
      return;
    }
    level.write();
    levels.addLast(level);
    writing = null;
    for (int file = 0; file < FILES; file++) {
      level.files.drain(
          file,
          chunk -> {
            Chunk.takeTag(chunk);
            merge(chunk);
          });
      drain(output);
    }
    levels.removeLast();
  }

  /** Counts the times that it has written its table to files. */
  long spills() {
    return spills;
  }

  void close() throws HiveException {
    levels.forEach(level -> level.files.discard());
    if (writing != null) {
      writing.files.discard();
    }
    groups.close();
  }
}
