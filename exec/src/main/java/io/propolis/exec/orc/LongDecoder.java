package io.propolis.exec.orc;

import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.orc.OrcProto;
import org.apache.orc.impl.PositionProvider;
import org.apache.orc.impl.TreeReaderFactory;
import org.apache.orc.impl.reader.StripePlanner;

/** SMALLINT, INT and BIGINT. */
class LongDecoder implements Decoder {
  /** DATE: days, which the file may count in another calendar than the query. */
  static final class OfDates extends LongDecoder {
    private final boolean fileIsProleptic;
    private final boolean queryIsProleptic;

    OfDates(TreeReaderFactory.Context context) {
      fileIsProleptic = context.fileUsedProlepticGregorian();
      queryIsProleptic = context.useProlepticGregorian();
    }

    @Override
    public void read(ColumnVector vector, int rows, int values) throws IOException {
      super.read(vector, rows, values);
      if (fileIsProleptic || queryIsProleptic) {
        ((DateColumnVector) vector).changeCalendar(fileIsProleptic, false);
        ((DateColumnVector) vector).changeCalendar(queryIsProleptic, true);
      }
    }

    @Override
    public ColumnVector scratch() {
      return new DateColumnVector();
    }
  }

  private final Integers data = new Integers(true);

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
    long[] array = ((LongColumnVector) vector).vector;
    data.read(array, values);
    vector.isRepeating = values == rows && Decoder.areEqual(array, rows);
    Decoder.spread(array, vector.isNull, rows, values);
  }

  @Override
  public ColumnVector scratch() {
    return new LongColumnVector();
  }
}
