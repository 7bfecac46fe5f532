package io.propolis.exec.accumulate;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.exec.accumulate.StatisticInput.Kind;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntFunction;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.StringLength;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Holds each kind to Hive's values, on batches of any form and with a used output column. */
class StatisticInputTest {
  private static final int ROWS = 200;
  private static final int BATCHES = 200;

  private final Random random = new Random(1);
  private final LongColumnVector output = new LongColumnVector();

  @Test
  void countsCharactersOfAnyBytes() throws HiveException {
    for (int i = 0; i < BATCHES; i++) {
      BytesColumnVector text = new BytesColumnVector();
      for (int row = 0; row < ROWS; row++) {
        byte[] bytes = new byte[50];
        random.nextBytes(bytes);
        text.setRef(row, bytes, random.nextInt(10), random.nextInt(40));
      }
      VectorizedRowBatch hive = batchOf(text, new LongColumnVector());
      new StringLength(0, 1).evaluate(hive);
      check(Kind.LENGTH, text, row -> ((LongColumnVector) hive.cols[1]).vector[row]);
    }
  }

  @Test
  void roundsDecimalsAsHiveDoes() {
    for (int i = 0; i < BATCHES; i++) {
      int scale = random.nextInt(19);
      Decimal64ColumnVector narrow = new Decimal64ColumnVector(18, scale);
      DecimalColumnVector wide = new DecimalColumnVector(38, 18);
      HiveDecimal[] values = new HiveDecimal[ROWS];
      for (int row = 0; row < ROWS; row++) {
        values[row] = decimal(59, scale);
        narrow.set(row, values[row]);
        wide.vector[row].set(decimal(126, random.nextInt(39)));
      }
      check(Kind.DOUBLE_BITS, narrow, row -> Double.doubleToLongBits(values[row].doubleValue()));
      check(Kind.DOUBLE_BITS, wide, row -> Double.doubleToLongBits(wide.vector[row].doubleValue()));
    }
  }

  private HiveDecimal decimal(int bits, int scale) {
    BigInteger digits = new BigInteger(random.nextInt(bits + 1), random);
    return HiveDecimal.create(random.nextBoolean() ? digits : digits.negate(), scale);
  }

  @Test
  void picksBooleansAndFillsNulls() {
    for (int i = 0; i < BATCHES; i++) {
      LongColumnVector flags = new LongColumnVector();
      Arrays.setAll(flags.vector, row -> random.nextInt(2));
      check(Kind.IF_TRUE, flags, row -> flags.vector[row] == 1 ? Long.valueOf(1) : null);
      check(Kind.IF_FALSE, flags, row -> flags.vector[row] == 0 ? Long.valueOf(1) : null);
      check(Kind.ZERO_FOR_NULL, flags, row -> flags.vector[row]);
    }
  }

  private static VectorizedRowBatch batchOf(ColumnVector input, LongColumnVector result) {
    VectorizedRowBatch batch = new VectorizedRowBatch(2);
    batch.cols[0] = input;
    batch.cols[1] = result;
    batch.size = ROWS;
    return batch;
  }

  private void check(Kind kind, ColumnVector input, IntFunction<@Nullable Long> expected) {
    input.isRepeating = random.nextInt(4) == 0;
    input.noNulls = random.nextBoolean();
    for (int row = 0; row < ROWS; row++) {
      input.isNull[row] = !input.noNulls && random.nextInt(3) == 0;
    }
    VectorizedRowBatch batch = batchOf(input, output);
    batch.selectedInUse = random.nextBoolean();
    batch.size = ROWS / 2;
    Arrays.setAll(batch.selected, i -> 2 * i + 1);
    new StatisticInput(kind, 0, 1, TypeInfoFactory.longTypeInfo).evaluate(batch);
    for (int i = 0; i < batch.size; i++) {
      int row = batch.selectedInUse ? batch.selected[i] : i;
      int from = input.isRepeating ? 0 : row;
      int to = output.isRepeating ? 0 : row;
      Long forNull = kind == Kind.ZERO_FOR_NULL ? Long.valueOf(0) : null;
      assertThat(!output.noNulls && output.isNull[to] ? null : Long.valueOf(output.vector[to]))
          .isEqualTo(input.isNull[from] ? forNull : expected.apply(from));
    }
  }
}
