package io.propolis.exec.sort;

import io.propolis.exec.column.Buffer;
import io.propolis.exec.column.Lane;
import io.propolis.exec.column.Lanes;
import io.propolis.exec.column.LongLane;
import io.propolis.exec.shuffle.Chunk;
import io.propolis.exec.shuffle.ChunkFile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/**
 * Sorted rows, in pages of one batch each, in memory or in a file. The last lane of a page has the
 * marks of {@link Ordering}.
 */
public final class Pages {
  /** Enough for the current row and both ends of a few frames. */
  private static final int CACHED = 8;

  private final Lane[] kinds;
  private final @Nullable ChunkFile file;
  private final List<Lane[]> held = new ArrayList<>();
  private final Buffer chunk = new Buffer();
  private final Map<Integer, Lane[]> cache = new LinkedHashMap<>(CACHED, 1, true);
  private long size;

  /** A function may repeat one value for all rows of a page, so long ones make short pages. */
  int pageRows = Lane.BATCH;

  /** Takes the lanes of a row without its mark. */
  Pages(Lane[] kinds, @Nullable ChunkFile file) {
    this.kinds = Lanes.concat(kinds, new Lane[] {new LongLane()});
    this.file = file;
  }

  /** Returns the place of a row in its page. */
  public int indexOf(long row) {
    return (int) row & (pageRows - 1);
  }

  /** Returns the number of a row's page, which is negative for a negative row. */
  public int numberOf(long row) {
    return (int) (row >> Integer.numberOfTrailingZeros(pageRows));
  }

  public static LongLane marksOf(Lane[] page) {
    return (LongLane) page[page.length - 1];
  }

  public long size() {
    return size;
  }

  /** Returns an empty page, to be filled and then {@link #added}. Only the last may be short. */
  Lane[] blank() {
    int index = file == null ? numberOf(size) : 0;
    if (index == held.size()) {
      held.add(Lanes.siblings(kinds));
    }
    Lanes.clear(held.get(index));
    return held.get(index);
  }

  void added(Lane[] page) throws HiveException {
    int count = marksOf(page).size;
    if (file != null) {
      Chunk.write(0, page, count, chunk);
      file.append(chunk);
    }
    size += count;
  }

  /** Returns the page that has a row. It stays valid. */
  public Lane[] pageOf(long row) throws HiveException {
    int index = numberOf(row);
    if (file == null) {
      return held.get(index);
    }
    Lane[] page = cache.get(index);
    if (page == null) {
      page = read(index);
      cache.put(index, page);
      if (cache.size() > CACHED) {
        cache.remove(cache.keySet().iterator().next());
      }
    }
    return page;
  }

  /** Reads a page of the file past the cache. */
  Lane[] read(int index) throws HiveException {
    Lane[] page = Lanes.siblings(kinds);
    Objects.requireNonNull(file).read(index, chunk);
    Chunk.takeTag(chunk);
    Chunk.takeRows(chunk, page);
    return page;
  }

  /** Appends some lanes of a range of rows. */
  public void append(long from, int count, int[] lanes, Lane[] target) throws HiveException {
    for (long row = from; row < from + count; ) {
      int taken = (int) Math.min(from + count - row, pageRows - indexOf(row));
      Lane[] page = pageOf(row);
      for (int i = 0; i < lanes.length; i++) {
        target[i].append(page[lanes[i]], indexOf(row), taken);
      }
      row += taken;
    }
  }

  /** Forgets the rows. Pages in memory are used again, and a file is deleted. */
  void clear() {
    size = 0;
    if (file != null) {
      file.delete();
      held.clear();
      cache.clear();
    }
  }
}
