package io.propolis.exec.accumulate;

import io.propolis.exec.column.Codec;
import io.propolis.exec.column.DecimalCodec;
import io.propolis.exec.column.Lane;
import io.propolis.exec.column.Lanes;
import io.propolis.exec.column.LongLane;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** A sum and a count. */
final class Average implements Accumulator {
  private final FlatAccumulator sum;
  private final Count counts = new Count();
  private final TypeInfo input;
  private final TypeInfo result;

  Average(FlatAccumulator sum, TypeInfo input, TypeInfo result) {
    this.sum = sum;
    this.input = input;
    this.result = result;
  }

  @Override
  public void extend(int groups) {
    sum.extend(groups);
    counts.extend(groups);
  }

  @Override
  public void add(Lane[] arguments, int[] groups, int count) throws HiveException {
    sum.add(arguments, groups, count);
    counts.add(arguments, groups, count);
  }

  @Override
  public void merge(Lane[] states, int[] groups, int count) throws HiveException {
    counts.merge(states, groups, count);
    sum.merge(Arrays.copyOfRange(states, 1, states.length), groups, count);
  }

  @Override
  public Lane[] state() {
    return Lanes.concat(counts.state(), sum.state());
  }

  @Override
  public Lane[] result() {
    Codec codec = Codec.of(result, false);
    Lane[] averages = codec.newLanes();
    for (int group = 0; group < counts.lanes[0].size; group++) {
      long count = counts.lanes[0].values[group];
      if (count == 0) {
        Arrays.stream(averages).forEach(lane -> lane.pad(1, true));
      } else if (codec instanceof DecimalCodec) {
        DecimalCodec decimals = (DecimalCodec) codec;
        decimals.add(
            new BigDecimal(
                    DecimalCodec.integerAt(sum.lanes, group), ((DecimalTypeInfo) input).scale())
                .divide(BigDecimal.valueOf(count), decimals.scale(), RoundingMode.HALF_UP)
                .unscaledValue(),
            averages);
      } else {
        double total = Double.longBitsToDouble(sum.lanes[0].values[group]);
        ((LongLane) averages[0]).add(Double.doubleToLongBits(total / (double) count));
      }
    }
    return averages;
  }

  @Override
  public long bytes() {
    return sum.bytes() + counts.bytes();
  }

  @Override
  public void clear() {
    sum.clear();
    counts.clear();
  }
}
