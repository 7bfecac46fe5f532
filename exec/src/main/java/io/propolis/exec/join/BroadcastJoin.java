package io.propolis.exec.join;

import io.propolis.exec.column.BytesLane;
import io.propolis.exec.column.Columns;
import io.propolis.exec.column.Lane;
import io.propolis.exec.shuffle.ChunkSource;
import java.util.Arrays;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/**
 * A map join: a task's batches are looked up in a table of a broadcast input, whose rows the join
 * does not track. Only the rows that it returns are copied. If the table does not fit, both inputs
 * are spilled, and are joined at the end.
 */
public final class BroadcastJoin {
  /** A table is built once and probed by many rows, so its array may be mostly empty. */
  private static final int ENTRIES_PER_ROW = 64;

  private static final int FREE_ENTRIES = 1 << 18;

  /** A LIMIT that follows should not have to wait for a full batch. */
  private static final int BATCHES_PER_FLUSH = 64;

  /** An indexed table, which later tasks of the vertex may use in turn. */
  public static final class Table {
    private final JoinTable rows;

    private Table(JoinTable rows) {
      this.rows = rows;
    }

    public long bytes() {
      return rows.bytes();
    }
  }

  private final SpillingJoin join;
  private final long maxBytes;
  private final int streamed;
  private final int[] outputs;
  private final Columns columns = new Columns();
  private final Lane[] lanes;
  private final boolean hasStrings;
  private final int[] listed = new int[Lane.BATCH];
  private Matcher.@Nullable Pass pass;
  private boolean isFutile;
  private long batches;

  public BroadcastJoin(JoinTask task) {
    join = task.newJoin();
    maxBytes = task.maxBytes;
    streamed = task.joining.sides[0].isStreamed ? 0 : 1;
    Joining.Side side = task.joining.sides[streamed];
    outputs = side.outputs;
    Arrays.stream(outputs).forEach(it -> columns.add(Joining.storedType(side, it), false));
    lanes = join.matcher.inputs[streamed].columns.newLanes();
    hasStrings = Arrays.stream(columns.newLanes()).anyMatch(BytesLane.class::isInstance);
  }

  /** Reads the broadcast, and returns its table if that fits. */
  public Optional<Table> load(ChunkSource broadcast) throws HiveException {
    while (broadcast.next() != ChunkSource.END) {
      join.add(1 - streamed, broadcast.chunk());
    }
    if (join.hasSpilled()) {
      return Optional.empty();
    }
    JoinTable table = join.tables[1 - streamed];
    long room = Math.max(0, maxBytes - table.bytes()) / Integer.BYTES;
    table.index(
        Math.min(room, FREE_ENTRIES + (long) ENTRIES_PER_ROW * table.size),
        join.matcher.padsWith(1 - streamed));
    Table built = new Table(table);
    use(built);
    return Optional.of(built);
  }

  /** Takes the table that an earlier task has loaded. */
  public void use(Table table) {
    JoinKind kind = join.matcher.kind;
    pass = join.matcher.new Pass(table.rows, 1 - streamed, true, kind.returnsPairs());
    isFutile = table.rows.size == 0 && !kind.preserves(streamed);
  }

  public long maxBytes() {
    return maxBytes;
  }

  /** Returns whether no row can come out. */
  public boolean isFutile() {
    return isFutile;
  }

  /** Takes a batch whose projected columns are those of the streamed side. */
  public void add(VectorizedRowBatch batch) throws HiveException {
    JoinInput input = join.matcher.inputs[streamed];
    if (pass == null) {
      input.read(batch, lanes);
      join.add(streamed, lanes, batch.size);
      return;
    }
    if (hasStrings && pass.repeatsProbe()) {
      // Only a copy tells how long they are.
      input.read(batch, lanes);
      pass.probe(lanes, batch.size);
    } else {
      input.readKeys(batch, lanes);
      pass.probe(lanes, batch.size, (rows, from, n, to) -> gather(batch, rows, from, n, to), 0);
    }
    if (++batches % BATCHES_PER_FLUSH == 0) {
      join.matcher.output.flush();
    }
  }

  private void gather(VectorizedRowBatch batch, int[] rows, int from, int count, Lane[] target) {
    for (int i = 0; i < count; i++) {
      listed[i] = batch.selectedInUse ? batch.selected[rows[from + i]] : rows[from + i];
    }
    for (int i = 0; i < outputs.length; i++) {
      columns.gather(batch.cols[batch.projectedColumns[outputs[i]]], listed, count, i, target);
    }
  }

  /** Hears that no batch follows. */
  public void finish() throws HiveException {
    join.finish();
    join.matcher.output.flush();
  }

  /** Deletes any files that are left, and counts the times that it has spilled. */
  public long close() {
    join.close();
    return join.spills();
  }
}
