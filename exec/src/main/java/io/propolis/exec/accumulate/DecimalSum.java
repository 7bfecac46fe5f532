package io.propolis.exec.accumulate;

import io.propolis.exec.column.DecimalCodec;
import io.propolis.exec.column.Lane;
import java.util.Arrays;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;

/**
 * Adds decimals exactly, in 64 bits more than one of them takes. A total with more digits than the
 * result's type has is NULL, as in Hive.
 */
final class DecimalSum extends FlatAccumulator {
  private final DecimalCodec result;
  private final long[] carries = new long[Lane.BATCH];

  /** The result has the scale of the input. */
  DecimalSum(DecimalTypeInfo input, DecimalTypeInfo result) {
    super(new DecimalCodec(input).newLanes().length + 1, true);
    this.result = new DecimalCodec(result);
  }

  /** Adds from the lowest lane up. Where the input has no lane, its sign stands for one. */
  @Override
  public void add(Lane[] input, int[] groups, int count) {
    Arrays.fill(carries, 0, count, 0);
    for (int place = 1; place <= lanes.length; place++) {
      long[] sums = lanes[lanes.length - place].values;
      long[] values = values(input[Math.max(0, input.length - place)]);
      int shift = place > input.length ? 63 : 0;
      for (int i = 0; i < count; i++) {
        long value = values[i] >> shift;
        // Above the lowest lane there is mostly nothing to add.
        if ((value | carries[i]) != 0) {
          long old = sums[groups[i]];
          long sum = old + value + carries[i];
          sums[groups[i]] = sum;
          carries[i] = ((old & value) | ((old | value) & ~sum)) >>> 63;
        }
      }
    }
    markSeen(input[0], groups, count);
  }

  @Override
  public Lane[] result() {
    Lane[] totals = result.newLanes();
    for (int group = 0; group < lanes[0].size; group++) {
      if (lanes[0].nulls[group]) {
        Arrays.stream(totals).forEach(lane -> lane.pad(1, true));
      } else if (DecimalCodec.isLongAt(lanes, group)) {
        result.add(DecimalCodec.longAt(lanes, group), totals);
      } else {
        result.add(DecimalCodec.integerAt(lanes, group), totals);
      }
    }
    return totals;
  }
}
