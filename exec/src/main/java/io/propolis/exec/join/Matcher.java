package io.propolis.exec.join;

import io.propolis.exec.column.Lane;
import io.propolis.exec.column.LaneSink;
import io.propolis.exec.column.Lanes;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/** Looks up batches of one input, the probe side, in a table of the other, the build side. */
final class Matcher {
  private static final int[] IN_ORDER = IntStream.range(0, Lane.BATCH).toArray();

  final JoinKind kind;
  final JoinInput[] inputs;
  final JoinOutput output;

  /** The pairs on their way through the residual condition, if there is one. */
  private final @Nullable JoinOutput candidates;

  private final boolean[] holds = new boolean[Lane.BATCH];
  private final int[] probeRows = new int[Lane.BATCH];
  private final int[] buildRows = new int[Lane.BATCH];
  private final boolean[] probeMatched = new boolean[Lane.BATCH];
  private final int[] pending = new int[Lane.BATCH];
  private final int[] cursors = new int[Lane.BATCH];
  private int pairs;

  Matcher(Joining joining, JoinKind kind, @Nullable Residual residual, LaneSink sink) {
    this.kind = kind;
    inputs = new JoinInput[] {new JoinInput(joining, 0), new JoinInput(joining, 1)};
    output = new JoinOutput(joining, sink);
    candidates =
        residual == null
            ? null
            : new JoinOutput(joining, (lanes, from, count) -> residual.test(lanes, count, holds));
  }

  /** Returns whether the table of a build side needs a row of NULLs. */
  boolean padsWith(int build) {
    return kind.returnsPairs() && kind.preserves(1 - build) && candidates == null;
  }

  /** Takes rows that have no partner anywhere. */
  void unmatched(int side, Lane[] rows, int count) throws HiveException {
    if (kind.preserves(side)) {
      output.addAlone(side, inputs[side].outputsOf(rows), IN_ORDER, count);
    }
  }

  /** All rows of the probe side against one indexed table. */
  final class Pass {
    private final JoinTable table;
    private final int build;
    private final Rows built;
    private final boolean returnsPairs;
    private final boolean tracksProbe;

    /** Empty unless the build side is tracked. */
    private final boolean[] buildMatched;

    /** For each group, how many of its rows need no further partner. They are moved to its end. */
    private final int[] settled;

    private Rows probed = Rows.NULLS;

    /** Pairs repeat their rows, so those of long strings go in small batches. */
    private int mostPairs;

    /**
     * If the table has only a part of its side, the pass cannot tell that a probe row has no
     * partner.
     */
    Pass(JoinTable table, int build, boolean isWhole, boolean returnsPairs) {
      this.table = table;
      this.build = build;
      this.returnsPairs = returnsPairs;
      built = inputs[build].outputsOf(table.rows);
      tracksProbe = isWhole && kind.tracks(1 - build);
      buildMatched = new boolean[kind.tracks(build) ? table.size : 0];
      settled = new int[returnsPairs ? 0 : buildMatched.length];
    }

    void probe(Lane[] rows, int count) throws HiveException {
      probe(
          rows, count, inputs[1 - build].outputsOf(rows), repeatsProbe() ? Lanes.widest(rows) : 0);
    }

    boolean repeatsProbe() {
      return !table.isUnique;
    }

    /** Takes a batch whose first lanes are the keys, and the width of a row that may repeat. */
    void probe(Lane[] keys, int count, Rows outputs, long width) throws HiveException {
      mostPairs = Lanes.rowsPerBatch(table.widest + width);
      int[] groups = table.find(keys, count);
      probed = outputs;
      if (returnsPairs && candidates == null) {
        pairAll(groups, count);
        return;
      }
      if (settled.length > 0) {
        settle(groups, count);
        return;
      }
      for (int i = 0; i < count; i++) {
        probeMatched[i] = candidates == null && groups[i] >= 0;
      }
      if (candidates != null) {
        search(groups, count);
      }
      if (tracksProbe) {
        emitAlone(1 - build, probed, probeMatched, count);
      }
    }

    /** Keeps the order of the probe rows, those without a partner included. */
    private void pairAll(int[] groups, int count) throws HiveException {
      boolean isOneBatch = table.isUnique && count <= mostPairs;
      if (isOneBatch) {
        int found = 0;
        for (int i = 0; i < count; i++) {
          probeRows[found] = i;
          buildRows[found] = groups[i] < 0 ? table.size : groups[i];
          found += tracksProbe || groups[i] >= 0 ? 1 : 0;
        }
        pairs = found;
      }
      for (int i = 0; !isOneBatch && i < count; i++) {
        if (groups[i] >= 0) {
          for (int at = table.start(groups[i]), end = table.end(groups[i]); at < end; at++) {
            add(i, table.rowAt(at));
          }
        } else if (tracksProbe) {
          add(i, table.size);
        }
      }
      endPairs();
    }

    /**
     * Tests the probe rows against their candidates. Where one partner is enough, each gets twice
     * as many in every round, so that few are tested in vain.
     */
    private void search(int[] groups, int count) throws HiveException {
      int left = 0;
      for (int i = 0; i < count; i++) {
        if (groups[i] >= 0) {
          pending[left++] = i;
          cursors[i] = table.start(groups[i]);
        }
      }
      for (long step = returnsPairs ? Integer.MAX_VALUE : 1; left > 0; step *= 2) {
        for (int i = 0; i < left; i++) {
          int row = pending[i];
          long end = Math.min(table.end(groups[row]), cursors[row] + step);
          while (cursors[row] < end) {
            add(row, table.rowAt(cursors[row]++));
          }
        }
        endPairs();
        int still = 0;
        for (int i = 0; i < left; i++) {
          int row = pending[i];
          pending[still] = row;
          still += !probeMatched[row] && cursors[row] < table.end(groups[row]) ? 1 : 0;
        }
        left = still;
      }
    }

    /** Finds a partner for the build rows that still lack one. */
    private void settle(int[] groups, int count) throws HiveException {
      for (int i = 0; i < count; i++) {
        int group = groups[i];
        if (group < 0) {
          continue;
        }
        for (int at = table.start(group); at < table.end(group) - settled[group]; ) {
          int row = table.rowAt(at);
          if (candidates == null || buildMatched[row]) {
            buildMatched[row] = true;
            int last = table.end(group) - ++settled[group];
            if (last > at) {
              table.order[at] = table.order[last];
            }
          } else {
            add(i, row);
            at++;
          }
        }
      }
      endPairs();
    }

    private void add(int probeRow, int buildRow) throws HiveException {
      probeRows[pairs] = probeRow;
      buildRows[pairs] = buildRow;
      if (++pairs == mostPairs) {
        endPairs();
      }
    }

    private void endPairs() throws HiveException {
      int count = candidates == null ? pairs : test(candidates);
      pairs = 0;
      for (int i = 0; buildMatched.length > 0 && i < count; i++) {
        if (buildRows[i] < table.size) {
          buildMatched[buildRows[i]] = true;
        }
      }
      if (returnsPairs) {
        output.add(build, built, buildRows, probed, probeRows, count);
      }
    }

    /** Keeps the pairs that meet the residual condition, and counts them. */
    private int test(JoinOutput tested) throws HiveException {
      Arrays.fill(holds, 0, pairs, false);
      tested.add(build, built, buildRows, probed, probeRows, pairs);
      tested.flush();
      int kept = 0;
      for (int i = 0; i < pairs; i++) {
        if (holds[i]) {
          probeMatched[probeRows[i]] = true;
          probeRows[kept] = probeRows[i];
          buildRows[kept++] = buildRows[i];
        }
      }
      return kept;
    }

    /** Returns the build rows that the join has by themselves. */
    void finish() throws HiveException {
      emitAlone(build, built, buildMatched, buildMatched.length);
    }

    private void emitAlone(int side, Rows rows, boolean[] matched, int count) throws HiveException {
      boolean wanted = kind == JoinKind.SEMI;
      for (int from = 0; from < count; from += Lane.BATCH) {
        int found = 0;
        for (int i = from, end = Math.min(count, from + Lane.BATCH); i < end; i++) {
          pending[found] = i;
          found += matched[i] == wanted ? 1 : 0;
        }
        output.addAlone(side, rows, pending, found);
      }
    }
  }
}
