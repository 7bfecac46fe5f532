package io.propolis.exec.join;

import io.propolis.exec.column.Buffer;
import io.propolis.exec.column.Lane;
import io.propolis.exec.column.Lanes;
import io.propolis.exec.shuffle.Chunk;
import io.propolis.exec.shuffle.Partitioner;
import io.propolis.exec.shuffle.SpillFiles;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/**
 * Joins two streams of rows in bounded memory. It holds both until one ends, which is then the
 * build side. If they outgrow its memory first, it hashes both into files, and joins each pair of
 * files in the same way. A pair that hashing does not shrink, as of one key, is joined in blocks.
 */
final class SpillingJoin {
  private static final int FILES = 32;

  /** An array with so many entries for each row is filled as quickly as a hash table. */
  private static final int ENTRIES_PER_ROW = 4;

  final Matcher matcher;
  final JoinTable[] tables;
  private final Lane[][] batches;
  private final long maxBytes;
  private final @Nullable String directories;

  /** The files of each level that is being read. */
  private final Deque<Level> levels = new ArrayDeque<>();

  private @Nullable Level writing;
  private Matcher.@Nullable Pass pass;
  private long spills;

  /** One round of spilling. */
  private final class Level {
    final SpillFiles[] files = {new SpillFiles(directories), new SpillFiles(directories)};
    final long[] rows = new long[2];
    private final long seed = levels.size() + 1L;

    void write() throws HiveException {
      for (int side = 0; side < 2; side++) {
        JoinTable table = tables[side];
        Lane[] keys = Lanes.pick(table.rows, matcher.inputs[side].keyLanes);
        new Partitioner(FILES, seed, files[side]).write(0, table.rows, table.size, keys);
        rows[side] += table.size;
        table.clear();
      }
      spills++;
    }

    void discard() {
      Arrays.stream(files).forEach(SpillFiles::discard);
    }
  }

  SpillingJoin(Matcher matcher, long maxBytes, @Nullable String directories) {
    this.matcher = matcher;
    this.maxBytes = maxBytes;
    this.directories = directories;
    tables = Arrays.stream(matcher.inputs).map(JoinTable::new).toArray(JoinTable[]::new);
    batches = Arrays.stream(matcher.inputs).map(it -> it.columns.newLanes()).toArray(Lane[][]::new);
  }

  /** Takes a chunk of a {@link JoinSender}, and counts its rows. */
  int add(int side, Buffer chunk) throws HiveException {
    int count = decode(side, chunk);
    add(side, batches[side], count);
    return count;
  }

  private int decode(int side, Buffer chunk) {
    Chunk.takeTag(chunk);
    return Chunk.takeRows(chunk, batches[side]);
  }

  void add(int side, Lane[] rows, int count) throws HiveException {
    matcher.inputs[side].split(
        rows,
        count,
        (keyed, from, length) -> addKeyed(side, keyed, length),
        (barred, from, length) -> matcher.unmatched(side, barred, length));
  }

  private void addKeyed(int side, Lane[] rows, int count) throws HiveException {
    if (pass != null) {
      pass.probe(rows, count);
      return;
    }
    tables[side].add(rows, count);
    if (tables[0].bytes() + tables[1].bytes() > maxBytes) {
      if (writing == null) {
        writing = new Level();
      }
      writing.write();
    }
  }

  boolean hasSpilled() {
    return writing != null;
  }

  /** Hears that one side has ended before the other. */
  void end(int build) throws HiveException {
    if (writing == null) {
      Matcher.Pass started = start(build, true, matcher.kind.returnsPairs());
      JoinTable held = tables[1 - build];
      Lane[] batch = batches[1 - build];
      Lanes.inBatches(held.rows, held.size, batch, (from, count) -> started.probe(batch, count));
      held.clear();
      pass = started;
    }
  }

  private Matcher.Pass start(int build, boolean isWhole, boolean returnsPairs)
      throws HiveException {
    JoinTable table = tables[build];
    table.index((long) ENTRIES_PER_ROW * table.size, matcher.padsWith(build));
    return matcher.new Pass(table, build, isWhole, returnsPairs);
  }

  /** Hears that the other side has ended too. It is empty afterwards. */
  void finish() throws HiveException {
    if (pass != null) {
      pass.finish();
      pass = null;
      Arrays.stream(tables).forEach(JoinTable::clear);
    } else if (writing != null) {
      Level level = writing;
      level.write();
      levels.addLast(level);
      writing = null;
      for (int file = 0; file < FILES; file++) {
        join(level, file);
      }
      levels.removeLast();
    }
  }

  private void join(Level level, int file) throws HiveException {
    SpillFiles[] files = level.files;
    int smaller = files[0].rows(file) < files[1].rows(file) ? 0 : 1;
    if (files[smaller].rows(file) <= Math.min(level.rows[0], level.rows[1]) / 2) {
      files[smaller].drain(file, chunk -> add(smaller, chunk));
      end(smaller);
      files[1 - smaller].drain(file, chunk -> add(1 - smaller, chunk));
      finish();
      return;
    }
    // A block can tell only of its own rows whether they have a partner.
    JoinKind kind = matcher.kind;
    int build = kind.tracks(0) == kind.tracks(1) ? smaller : kind.tracks(0) ? 0 : 1;
    joinInBlocks(files, file, build, kind.returnsPairs());
    if (kind.tracks(1 - build)) {
      joinInBlocks(files, file, 1 - build, false);
    }
    Arrays.stream(files).forEach(it -> it.discard(file));
  }

  private void joinInBlocks(SpillFiles[] files, int file, int build, boolean returnsPairs)
      throws HiveException {
    files[build].read(
        file,
        chunk -> {
          tables[build].add(batches[build], decode(build, chunk));
          if (tables[build].bytes() > maxBytes) {
            joinBlock(files[1 - build], file, build, returnsPairs);
          }
        });
    if (tables[build].size > 0) {
      joinBlock(files[1 - build], file, build, returnsPairs);
    }
  }

  private void joinBlock(SpillFiles probed, int file, int build, boolean returnsPairs)
      throws HiveException {
    Matcher.Pass block = start(build, false, returnsPairs);
    probed.read(file, chunk -> block.probe(batches[1 - build], decode(1 - build, chunk)));
    block.finish();
    tables[build].clear();
  }

  /** Counts the times that it has written its tables to files. */
  long spills() {
    return spills;
  }

  /** Deletes any files that are left. */
  void close() {
    levels.forEach(Level::discard);
    if (writing != null) {
      writing.discard();
    }
  }
}
