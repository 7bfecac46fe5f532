package io.propolis.exec.group;

import io.propolis.exec.column.Lane;
import io.propolis.exec.column.Lanes;
import java.util.Arrays;

/** Numbers the distinct keys that it is shown. Where hashes collide, that is not in their order. */
public final class GroupTable {
  private static final int MIN_SLOTS = 2 * Lane.BATCH;

  /** From two to four slots for each key. */
  private static final int SLOT_BYTES_PER_KEY = 3 * Long.BYTES;

  /** A table of more slots is not in the cache. */
  private static final int CACHED_SLOTS = 1 << 15;

  final Lane[] keys;

  /** The group of each row of the last batch. */
  public final int[] groups = new int[Lane.BATCH];

  /** The low half of a key's hash, and its number plus one. Zero is empty. */
  private long[] slots = new long[MIN_SLOTS];

  private int size;
  private final long[] hashes = new long[Lane.BATCH];
  private final int[] positions = new int[Lane.BATCH];
  private final int[] pending = new int[Lane.BATCH];
  private final int[] added = new int[Lane.BATCH];
  private final boolean[] differs = new boolean[Lane.BATCH];

  @SuppressWarnings("UnusedVariable") // Written so that the loads which prefetch are kept.
  private long prefetched;

  public GroupTable(Lane[] keys) {
    this.keys = keys;
  }

  public int size() {
    return size;
  }

  long bytes() {
    return Lanes.bytes(keys) + (long) SLOT_BYTES_PER_KEY * size;
  }

  public void clear() {
    int needed = Math.max(MIN_SLOTS, Integer.highestOneBit(size) * 4);
    if (slots.length > 4L * needed) {
      slots = new long[needed];
    } else if (size > 0) {
      Arrays.fill(slots, 0);
    }
    Lanes.clear(keys);
    size = 0;
  }

  /**
   * Finds or adds the keys in the first lanes of a batch, and fills {@link #groups}. It takes one
   * step for all rows at a time, so that their cache misses overlap.
   */
  public void assign(Lane[] rows, int count) {
    while (2L * (size + count) > slots.length) {
      grow();
    }
    start(rows, count);
    for (int left = count; left > 0; ) {
      left = verify(rows, probe(rows, left));
    }
  }

  /** Does the same without adding: a key that the table lacks gets the group -1. */
  public void find(Lane[] rows, int count) {
    start(rows, count);
    for (int left = count; left > 0; ) {
      left = verify(rows, lookUp(left));
    }
  }

  private void start(Lane[] rows, int count) {
    Lanes.hash(Arrays.copyOf(rows, keys.length), 0, count, 0, hashes);
    int mask = slots.length - 1;
    for (int i = 0; i < count; i++) {
      pending[i] = i;
      positions[i] = (int) hashes[i] & mask;
    }
    if (slots.length > CACHED_SLOTS) {
      prefetch(count);
    }
  }

  private void prefetch(int count) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += slots[positions[i]];
    }
    prefetched = sum;
  }

  /** Adds each pending row that finds an empty slot. Those that find their hash stay pending. */
  private int probe(Lane[] rows, int count) {
    long[] table = slots;
    int mask = table.length - 1;
    int found = 0;
    int first = size;
    int next = first;
    for (int i = 0; i < count; i++) {
      int row = pending[i];
      int hash = (int) hashes[row];
      int position = seek(table, hash, positions[row]);
      long slot = table[position];
      if (slot == 0) {
        added[next - first] = row;
        groups[row] = next++;
        table[position] = (long) hash << Integer.SIZE | next;
      } else {
        groups[row] = (int) slot - 1;
        positions[row] = (position + 1) & mask;
        pending[found++] = row;
      }
    }
    size = next;
    Lanes.gather(rows, added, 0, next - first, keys);
    return found;
  }

  /** Leaves pending the rows that find their hash. */
  private int lookUp(int count) {
    long[] table = slots;
    int found = 0;
    for (int i = 0; i < count; i++) {
      int row = pending[i];
      int position = seek(table, (int) hashes[row], positions[row]);
      int group = (int) table[position] - 1;
      groups[row] = group;
      positions[row] = (position + 1) & (table.length - 1);
      pending[found] = row;
      found += group < 0 ? 0 : 1;
    }
    return found;
  }

  /** Returns the next slot that is empty or has a hash. */
  private static int seek(long[] table, int hash, int start) {
    int position = start;
    for (long slot = table[position]; slot != 0 && (int) (slot >>> Integer.SIZE) != hash; ) {
      position = (position + 1) & (table.length - 1);
      slot = table[position];
    }
    return position;
  }

  /** Leaves pending the rows whose key only shares its hash with the one that they found. */
  private int verify(Lane[] rows, int count) {
    Arrays.fill(differs, 0, count, false);
    for (int i = 0; i < keys.length; i++) {
      rows[i].compare(pending, count, keys[i], groups, differs);
    }
    int left = 0;
    for (int i = 0; i < count; i++) {
      if (differs[i]) {
        pending[left++] = pending[i];
      }
    }
    return left;
  }

  private void grow() {
    long[] larger = new long[Math.multiplyExact(slots.length, 2)];
    int mask = larger.length - 1;
    for (long slot : slots) {
      if (slot != 0) {
        int position = (int) (slot >>> Integer.SIZE) & mask;
        while (larger[position] != 0) {
          position = (position + 1) & mask;
        }
        larger[position] = slot;
      }
    }
    slots = larger;
  }
}
