package io.propolis.exec.orc;

import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.OrcProto;
import org.apache.orc.impl.PositionProvider;
import org.apache.orc.impl.reader.StripePlanner;

/** DOUBLE. Hive has a NaN beneath each NULL. */
final class DoubleDecoder implements Decoder {
  private final Bytes data = new Bytes();

  @Override
  public void open(StripePlanner stripe, int column) throws IOException {
    data.open(stripe, column, OrcProto.Stream.Kind.DATA);
  }

  @Override
  public void seek(PositionProvider index) throws IOException {
    data.seek(index);
  }

  @Override
  public void read(ColumnVector vector, int rows, int values) throws IOException {
    double[] array = ((DoubleColumnVector) vector).vector;
    data.doubles(array, values);
    int same = 1;
    while (same < values && array[same] == array[0]) {
      same++;
    }
    vector.isRepeating = same == rows && rows > 1;
    for (int row = rows - 1, last = values - 1; row > last; row--) {
      array[row] = vector.isNull[row] ? Double.NaN : array[last--];
    }
  }

  @Override
  public void readNulls(ColumnVector vector) {
    ((DoubleColumnVector) vector).vector[0] = Double.NaN;
  }

  @Override
  public ColumnVector scratch() {
    return new DoubleColumnVector();
  }
}
