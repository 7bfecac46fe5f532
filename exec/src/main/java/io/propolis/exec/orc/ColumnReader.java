package io.propolis.exec.orc;

import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.io.filter.FilterContext;
import org.apache.orc.OrcProto;
import org.apache.orc.impl.PositionProvider;
import org.apache.orc.impl.reader.StripePlanner;
import org.apache.orc.impl.reader.tree.TypeReader;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for ORC's reader of one column. That one still gets the stripes whose integers are in
 * the first encoding, of Hive 0.11.
 */
final class ColumnReader implements TypeReader {
  private final TypeReader original;
  private final Decoder decoder;
  private final Presence presence = new Presence();
  private boolean isOld;

  ColumnReader(TypeReader original, Decoder decoder) {
    this.original = original;
    this.decoder = decoder;
  }

  @Override
  public void checkEncoding(OrcProto.ColumnEncoding encoding) throws IOException {
    original.checkEncoding(encoding);
  }

  @Override
  public void startStripe(StripePlanner stripe, ReadPhase phase) throws IOException {
    isOld =
        !(decoder instanceof DoubleDecoder)
            && !stripe.getEncoding(getColumnId()).getKind().name().endsWith("V2");
    if (isOld) {
      original.startStripe(stripe, phase);
    } else {
      presence.open(stripe, getColumnId());
      decoder.open(stripe, getColumnId());
    }
  }

  @Override
  public void seek(PositionProvider[] index, ReadPhase phase) throws IOException {
    seek(index[getColumnId()], phase);
  }

  @Override
  public void seek(PositionProvider index, ReadPhase phase) throws IOException {
    if (isOld) {
      original.seek(index, phase);
    } else {
      presence.seek(index);
      decoder.seek(index);
    }
  }

  @Override
  public void skipRows(long rows, ReadPhase phase) throws IOException {
    if (isOld) {
      original.skipRows(rows, phase);
    } else if (rows > 0) {
      ColumnVector skipped = decoder.scratch();
      for (long left = rows; left > 0; left -= VectorizedRowBatch.DEFAULT_SIZE) {
        read(skipped, null, (int) Math.min(left, VectorizedRowBatch.DEFAULT_SIZE));
      }
    }
  }

  @Override
  public void nextVector(
      ColumnVector vector,
      boolean @Nullable [] absent,
      int rows,
      FilterContext filter,
      ReadPhase phase)
      throws IOException {
    if (isOld) {
      original.nextVector(vector, absent, rows, filter, phase);
    } else {
      read(vector, absent, rows);
    }
  }

  private void read(ColumnVector vector, boolean @Nullable [] absent, int rows) throws IOException {
    int values = presence.read(vector, absent, rows);
    if (values > 0) {
      decoder.read(vector, rows, values);
    } else {
      decoder.readNulls(vector);
    }
  }

  @Override
  public int getColumnId() {
    return original.getColumnId();
  }

  @Override
  public ReaderCategory getReaderCategory() {
    return original.getReaderCategory();
  }
}
