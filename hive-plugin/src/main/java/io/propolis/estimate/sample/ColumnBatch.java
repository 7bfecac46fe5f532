package io.propolis.estimate.sample;

import io.propolis.exec.column.RowBatch;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorExtractRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hive.common.util.Murmur3;
import org.jspecify.annotations.Nullable;

/** A vector that a reader fills in the table's type. Most of its values need only a hash. */
final class ColumnBatch {
  final ColumnVector vector;
  final ObjectInspector type;
  private final VectorizedRowBatch batch = new VectorizedRowBatch(1);
  private final VectorExtractRow extractor = new VectorExtractRow();
  private final @Nullable Object[] cell = new Object[1];

  ColumnBatch(ColumnVector vector, TypeInfo type) throws HiveException {
    this.vector = vector;
    this.type = RowBatch.inspectorOf(type);
    batch.cols[0] = vector;
    extractor.init(new TypeInfo[] {type});
  }

  /** Returns a value in an object that the next call reuses. */
  @Nullable Object get(int row) {
    extractor.extractRow(batch, row, cell);
    return cell[0];
  }

  /** Returns where the vector has a row's value, or -1 for NULL. */
  private int placeOf(int row) {
    int place = vector.isRepeating ? 0 : row;
    return !vector.noNulls && vector.isNull[place] ? -1 : place;
  }

  /** Returns the bytes of a string, and otherwise 0. */
  int size(int row) {
    int place = vector instanceof BytesColumnVector ? placeOf(row) : -1;
    return place < 0 ? 0 : ((BytesColumnVector) vector).length[place];
  }

  /** Only for NULL does this agree with {@link Values#hash}, so a column uses one of the two. */
  int hash(int row) {
    int place = placeOf(row);
    if (place < 0) {
      return Values.NULL;
    }
    if (vector instanceof LongColumnVector) {
      return Values.mix(((LongColumnVector) vector).vector[place]);
    }
    if (vector instanceof BytesColumnVector) {
      BytesColumnVector texts = (BytesColumnVector) vector;
      return Values.mix(
          Murmur3.hash64(texts.vector[place], texts.start[place], texts.length[place]));
    }
    if (vector instanceof DoubleColumnVector) {
      return Values.mix(Double.doubleToLongBits(((DoubleColumnVector) vector).vector[place]));
    }
    return Values.hash(
        vector instanceof DecimalColumnVector
            ? ((DecimalColumnVector) vector).vector[place]
            : get(row));
  }
}
