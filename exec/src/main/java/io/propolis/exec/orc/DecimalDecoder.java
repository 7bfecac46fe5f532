package io.propolis.exec.orc;

import java.io.IOException;
import java.util.stream.LongStream;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.orc.OrcProto;
import org.apache.orc.impl.PositionProvider;
import org.apache.orc.impl.reader.StripePlanner;

/** DECIMAL: digits without a point, and a scale for each value, since trailing zeros may be cut. */
final class DecimalDecoder implements Decoder {
  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, it -> it * 10).limit(19).toArray();

  private final Bytes digits = new Bytes();
  private final Integers scales = new Integers(true);
  private final byte[] scratch = new byte[HiveDecimal.SCRATCH_BUFFER_LEN_SERIALIZATION_UTILS_READ];
  private final int precision;
  private final int scale;
  private long[] scaleOf = {};

  DecimalDecoder(int precision, int scale) {
    this.precision = precision;
    this.scale = scale;
  }

  @Override
  public void open(StripePlanner stripe, int column) throws IOException {
    digits.open(stripe, column, OrcProto.Stream.Kind.DATA);
    scales.open(stripe, column, OrcProto.Stream.Kind.SECONDARY);
  }

  @Override
  public void seek(PositionProvider index) throws IOException {
    digits.seek(index);
    scales.seek(index);
  }

  @Override
  public void read(ColumnVector vector, int rows, int values) throws IOException {
    if (scaleOf.length < rows) {
      scaleOf = new long[rows];
    }
    scales.read(scaleOf, values);
    if (vector instanceof Decimal64ColumnVector) {
      readLongs((Decimal64ColumnVector) vector, rows, values);
    } else if (vector instanceof DecimalColumnVector) {
      readObjects((DecimalColumnVector) vector, rows);
    } else {
      digits.signedVarints(((LongColumnVector) vector).vector, values);
    }
  }

  private void readLongs(Decimal64ColumnVector vector, int rows, int values) throws IOException {
    long[] array = vector.vector;
    digits.signedVarints(array, values);
    for (int i = 0; i < values; i++) {
      array[i] *= POWERS_OF_TEN[scale - (int) scaleOf[i]];
    }
    Decoder.spread(array, vector.isNull, rows, values);
    vector.precision = (short) precision;
    vector.scale = (short) scale;
  }

  /** A value of over 38 digits reads as NULL. */
  private void readObjects(DecimalColumnVector vector, int rows) throws IOException {
    for (int row = 0, value = 0; row < rows; row++) {
      if (!vector.isNull[row]
          && !vector.vector[row].serializationUtilsRead(digits, (int) scaleOf[value++], scratch)) {
        vector.isNull[row] = true;
        vector.noNulls = false;
      }
    }
  }

  /** Skipped digits need no meaning. */
  @Override
  public ColumnVector scratch() {
    return new LongColumnVector();
  }
}
