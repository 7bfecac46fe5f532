package io.propolis.exec.testing;

import io.propolis.exec.column.RowBatch;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Cuts rows into batches of any size and form. */
public final class Batches {
  /** Takes one. */
  public interface Reader {
    void add(VectorizedRowBatch batch) throws HiveException;
  }

  private Batches() {}

  public static void feed(List<TypeInfo> types, List<Object[]> rows, Random random, Reader reader)
      throws HiveException {
    RowBatch batch = new RowBatch(types);
    for (int from = 0; from < rows.size(); ) {
      int count = Math.min(rows.size() - from, 1 + random.nextInt(random.nextBoolean() ? 50 : 512));
      reader.add(fill(batch, types, rows.subList(from, from + count), rows.get(0), random));
      from += count;
    }
  }

  private static VectorizedRowBatch fill(
      RowBatch target, List<TypeInfo> types, List<Object[]> rows, Object[] filler, Random random) {
    VectorizedRowBatch batch = target.batch;
    batch.reset();
    boolean repeats = rows.stream().distinct().count() == 1;
    int stride = random.nextBoolean() ? 1 : 2;
    for (int i = 0; i < rows.size() * stride; i++, batch.size++) {
      Object[] row = i % stride == 0 && (i == 0 || !repeats) ? rows.get(i / stride) : filler;
      for (int column = 0; column < row.length; column++) {
        target.set(column, row[column], RowBatch.inspectorOf(types.get(column)));
      }
    }
    batch.size = rows.size();
    batch.selectedInUse = stride > 1;
    Arrays.setAll(batch.selected, i -> i * stride);
    VectorizedRowBatch shown = new VectorizedRowBatch(batch.numCols);
    shown.size = batch.size;
    shown.selected = batch.selected;
    shown.selectedInUse = batch.selectedInUse;
    for (int column = 0; column < batch.numCols; column++) {
      batch.cols[column].isRepeating = repeats;
      shown.cols[column] = random.nextBoolean() ? asLongs(batch.cols[column]) : batch.cols[column];
    }
    return shown;
  }

  /** Short decimals come in two forms. */
  private static ColumnVector asLongs(ColumnVector vector) {
    if (!(vector instanceof DecimalColumnVector decimals) || decimals.precision > 18) {
      return vector;
    }
    Decimal64ColumnVector longs = new Decimal64ColumnVector(decimals.precision, decimals.scale);
    Arrays.setAll(
        longs.vector,
        i ->
            decimals.vector[i].isSet()
                ? decimals
                    .vector[i]
                    .getHiveDecimal()
                    .bigDecimalValue()
                    .movePointRight(decimals.scale)
                    .longValue()
                : 7);
    longs.isNull = vector.isNull;
    longs.noNulls = vector.noNulls;
    longs.isRepeating = vector.isRepeating;
    return longs;
  }
}
